// The three things that the app does.

import { plural } from "../../templates/report/script/words.js";
import { maskOf } from "./choices.js";
import { parsed } from "./page.js";
import { reportOptions, settingOf } from "./question.js";
import { positionResult, puzzlesResult, reportResult } from "./results.js";
/** @import { Choices } from "./choices.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Question } from "./question.js" */
/** @import { Host, Result } from "./results.js" */

/**
 * @typedef {object} Task
 * @property {string} button The name of the button that runs it.
 * @property {string} outcome What that button brings.
 * @property {string} smallerJob What would take less memory.
 * @property {(question: Question) => string} doing Names its job, while that runs.
 * @property {(question: Question, engine: Engine) => Promise<(host: Host) => Result>} run
 */

/**
 * @param {Question} question
 * @param {Engine} engine
 */
export function countReport(question, engine) {
  const detail = question.board.hasSurvival ? "Full" : "Full, explained";
  const advice = `set Report to “${detail}” and count again.`;
  return engine.run("report", settingOf(question), reportOptions(question), advice);
}

/** @param {Choices} choices */
function goalWords({ goal, finish, leave }) {
  const lastPeg = { one: "one peg", start: "one peg in the start hole", finish: `one peg in hole ${finish}` };
  return { ...lastPeg, leave: `at most ${plural(leave, "peg")}`, to: "a pattern" }[goal];
}

/** @param {Question} question */
function subject({ choices, board }) {
  const { task, starts } = choices;
  const from = task === "report" && starts ? ` from ${starts.length > 1 ? `${starts.length} starts` : `hole ${starts}`}` : "";
  return `${board.name}${from}, goal: ${goalWords(choices)}`;
}

/** @type {Record<Choices["task"], Task>} */
export const TASKS = {
  report: {
    button: "Count",
    outcome: "report",
    smallerJob: "",
    doing: (question) => `Counting the games on ${subject(question)}`,
    async run(question, engine) {
      const { fragment, files } = await countReport(question, engine);
      return (host) => reportResult(question, parsed(fragment), files, host);
    },
  },
  position: {
    button: "Solve",
    outcome: "answer",
    smallerJob: "Try a position with fewer pegs.",
    doing: (question) => `Looking for a solution on ${subject(question)}`,
    async run(question, engine) {
      const solved = await engine.run("solve", settingOf(question), maskOf(question.choices.pegs ?? []));
      return () => positionResult(question, solved);
    },
  },
  puzzles: {
    button: "Make",
    outcome: "puzzles",
    smallerJob: "Lower “Most pegs”.",
    doing: (question) => `Making puzzles on ${subject(question)}`,
    async run(question, engine) {
      const { choices, board } = question;
      const puzzles = await engine.run("puzzles", settingOf(question), { ...choices, most: Math.min(choices.most, board.holes) });
      if (puzzles) return (host) => puzzlesResult(question, puzzles, host);
      throw new Error(`there is no ${choices.set > 1 ? "further" : "such"} puzzle on this board. Try other numbers of pegs, or another goal`);
    },
  },
};
