// The choices as a question for the engine, and what keeps them from being one.

import { goalOptions, holesUpTo, maskOf } from "./choices.js";
import { middleHoles } from "./drawing.js";
import { MEMORY } from "./engine.js";
/** @import { Choices } from "./choices.js" */
/** @import { BoardFacts, ReportOptions, Setting } from "./worker.js" */

/** @typedef {{ choices: Choices, board: BoardFacts }} Question */

const MOST_PUZZLES = 100;

/**
 * @param {Question} question
 * @returns {Setting}
 */
export function settingOf({ choices, board: { name, drawing } }) {
  return { name, drawing, memory: MEMORY, goal: goalOptions(choices) };
}

/** @param {Question} question */
export function startsOf({ choices, board }) {
  return choices.starts ?? holesUpTo(board.holes);
}

/**
 * The hole in the centre, if there is one and it may be won from, or else the first that may.
 * @param {BoardFacts} board
 */
export function usualStart({ drawing, holes, lostStarts }) {
  const middle = middleHoles(drawing, holesUpTo(holes));
  return [...(middle.length === 1 ? middle : []), ...holesUpTo(holes)].find((hole) => !lostStarts.includes(hole)) ?? 1;
}

/**
 * @param {BoardFacts} board
 * @param {number} empty
 */
export function withHoleEmpty({ holes }, empty) {
  return holesUpTo(holes).filter((hole) => hole !== empty);
}

/**
 * @param {Question} question
 * @returns {ReportOptions}
 */
export function reportOptions(question) {
  const { choices: { detail }, board } = question;
  const tables = detail === "why" && !board.hasSurvival ? ["core", "first_jumps", "survival"] : [];
  return { starts: maskOf(startsOf(question)), isTotals: detail === "totals", tables };
}

/**
 * @param {Question} question
 * @returns {Record<string, string>} A message for each part of the form that is at fault.
 */
export function faultsOf(question) {
  const { board, choices } = question;
  const { task, goal, leave, pegs, count, fewest, most } = choices;
  /** @type {Record<string, string>} */
  const faults = {};
  /** @type {(part: string, holes: number[], ifNone: string) => void} */
  const checkHoles = (part, holes, ifNone) => {
    const stray = holes.find((hole) => hole < 1 || hole > board.holes);
    if (holes.length === 0) faults[part] = ifNone;
    if (stray !== undefined) faults[part] = `The link names hole ${stray}, which this board lacks. Click a hole to choose again.`;
  };
  const isWithin = (/** @type {number} */ number, /** @type {number} */ last) =>
    Number.isInteger(number) && number >= 1 && number <= last;

  if (board.jumps === 0) faults.board = "No jump is possible on this board. It needs at least three holes in a line.";
  if (goal === "finish") checkHoles("finish", choices.finish, "Choose a hole.");
  if (goal === "to") checkHoles("to", choices.to, "Place at least one peg.");
  if (goal === "leave" && !isWithin(leave, board.holes)) faults.goal = `Give a number of pegs from 1 to ${board.holes}.`;
  if (task === "report") checkHoles("starts", startsOf(question), "Choose at least one start.");
  if (task === "position" && pegs) checkHoles("pegs", pegs, "Place at least one peg.");
  const hasOneEmptyHole = task === "position" && (!pegs || pegs.length === board.holes - 1);
  if (goal === "start" && task !== "report" && !hasOneEmptyHole) {
    faults.goal = "Only a board with one empty hole has a start hole. Use “One peg, in a chosen hole”.";
  }
  if (task === "puzzles") {
    if (!isWithin(most, 64) || !isWithin(fewest, Math.min(most, board.holes))) {
      faults.puzzles = `Give numbers of pegs from 1 to ${board.holes}, the smaller one first.`;
    }
    if (!isWithin(count, MOST_PUZZLES)) faults.puzzles = `Ask for 1 to ${MOST_PUZZLES} puzzles.`;
  }
  return faults;
}
