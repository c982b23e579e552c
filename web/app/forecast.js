// Says what a count will take, and offers smaller ones where it is too large.

import { byId, element } from "../../templates/report/script/view.js";
import { maskOf } from "./choices.js";
import { centresOf, shapeOf } from "./drawing.js";
import { Fault, MEMORY } from "./engine.js";
import { settingOf, startsOf, tablesOf } from "./question.js";
import { duration, size } from "./words.js";
/** @import { Choices } from "./choices.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Question } from "./question.js" */

/** The planner's times are those of the native program, and the module takes about this many times as long. */
const SLOWDOWN = 2.5;

/** The name under which a drawn board is saved. It needs no quotes in a shell. */
export const BOARD_FILE = "my-board.txt";

/**
 * @param {Engine} engine
 * @param {Question} question
 */
export async function forecastOf(engine, question) {
  const { seconds, bytes } = await engine.run("forecast", settingOf(question), maskOf(startsOf(question)), tablesOf(question));
  const mayNotFit = bytes > MEMORY;
  const cost = `This takes ${duration(seconds * SLOWDOWN)}`;
  const memory = mayNotFit ? ", and may run out of memory" : bytes > 100e6 ? `, and ${size(bytes)} of memory` : "";
  return { seconds: seconds * SLOWDOWN, mayNotFit, text: `${cost}${memory}.` };
}

/**
 * The chosen start that is nearest the middle. It has the most symmetries, and so is usually the cheapest.
 * @param {Question} question
 */
function middleStart(question) {
  const { lattice, points } = shapeOf(question.board.drawing);
  const centres = centresOf(lattice, points);
  const spread = (/** @type {number} */ hole) =>
    centres.reduce((sum, [x, y]) => sum + Math.hypot(x - centres[hole - 1][0], y - centres[hole - 1][1]), 0);
  return startsOf(question).reduce((best, hole) => (spread(hole) < spread(best) - 1e-6 ? hole : best));
}

/**
 * Shows a button for each smaller count that fits.
 * @param {Engine} engine
 * @param {Question} question
 * @param {(change: Partial<Choices>) => void} onAccept
 */
export async function offerSmallerCounts(engine, question, onAccept) {
  const start = middleStart(question);
  /** @type {(label: string, change: Partial<Choices>) => Promise<boolean>} */
  const offer = async (label, change) => {
    try {
      const { seconds, mayNotFit } = await forecastOf(engine, { ...question, choices: { ...question.choices, ...change } });
      if (mayNotFit) return false;
      const button = element("button", "", `${label} (${duration(seconds)})`);
      button.setAttribute("type", "button");
      button.onclick = () => onAccept(change);
      byId("offers").append(button);
      return true;
    } catch (error) {
      if (error instanceof Fault) return false;
      throw error;
    }
  };
  const [hasSeveralStarts, isFull] = [startsOf(question).length > 1, question.choices.detail !== "totals"];
  byId("offers").replaceChildren();
  const oneStartFits = hasSeveralStarts && (await offer(`Count only start ${start}`, { starts: [start] }));
  const totalsFit = isFull && (await offer("Count only the totals", { detail: "totals" }));
  if (hasSeveralStarts && isFull && !oneStartFits && !totalsFit) {
    await offer(`Count only the totals of start ${start}`, { starts: [start], detail: "totals" });
  }
}

/**
 * Shows the command that makes the same report.
 * @param {Choices} choices
 */
export function showCommand({ board, drawing, goal, finish, leave, to, starts = [], detail }) {
  const goals = { one: "", start: "--finish start", finish: `--finish ${finish}`, leave: `--leave ${leave}` };
  const options = [
    `--board ${drawing === undefined ? board : BOARD_FILE}`,
    goal === "to" ? `--to 0x${maskOf(to).toString(16)}` : goals[goal],
    ...starts.map((start) => `--start ${start}`),
    { usual: "", why: "--tables core,first_jumps,survival", totals: "--totals" }[detail],
  ];
  /** @type {HTMLElement} */ (byId("command").querySelector("code")).textContent =
    `pegcount report ${options.filter(Boolean).join(" ")}`;
  byId("command").hidden = false;
  byId("command-file").hidden = drawing === undefined;
}
