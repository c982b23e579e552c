// What the user has chosen, and how the page's address holds it.

import { pegIn } from "../../templates/report/script/rules.js";
/** @import { GoalOptions } from "./worker.js" */

/**
 * Holes are numbered from 1.
 * @typedef {object} Choices
 * @property {"report" | "position" | "puzzles"} task
 * @property {string} board The name of a built-in board, or of the drawing.
 * @property {string | undefined} drawing The board file, unless the board is built in.
 * @property {"one" | "start" | "finish" | "leave" | "to"} goal
 * @property {number[]} finish One hole, or none yet.
 * @property {number} leave
 * @property {number[]} to
 * @property {number[] | undefined} starts Nothing stands for every hole.
 * @property {number | undefined} show The start that the report shows, or the puzzle that is open.
 * @property {"usual" | "why" | "totals"} detail
 * @property {number[] | undefined} pegs The position to solve. Nothing until the board is known.
 * @property {number} count
 * @property {number} fewest
 * @property {number} most
 * @property {boolean} unique
 * @property {number} seed
 * @property {number} set Which of the seed's sets of puzzles, from 1. No two of them share a puzzle.
 */

/** The choices that name holes, and so mean nothing on another board. */
export const NO_HOLES = { finish: [], to: [], starts: undefined, show: undefined, pegs: undefined };

/** @type {Readonly<Choices>} */
export const DEFAULTS = {
  ...{ task: "report", board: "triangle5", drawing: undefined, goal: "one", leave: 2, detail: "usual", ...NO_HOLES },
  ...{ count: 12, fewest: 5, most: 10, unique: false, seed: 0, set: 1 },
};

/** @param {number[]} holes */
export function maskOf(holes) {
  return holes.reduce((mask, hole) => mask | pegIn(hole - 1), 0n);
}

/** @param {bigint} mask */
export function maskText(mask) {
  return `0x${mask.toString(16)}`;
}

/**
 * The goal as the command's options.
 * @param {Choices} choices
 * @returns {GoalOptions}
 */
export function goalOptions({ goal, finish, leave, to }) {
  if (goal === "to") return { to: maskText(maskOf(to)) };
  return { one: {}, start: { finish: "start" }, finish: { finish: `${finish}` }, leave: { leave } }[goal];
}

/** @param {number} count */
export function holesUpTo(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/**
 * The choices that name holes, once a hole is added to the board or taken from it. All later ones get new numbers.
 * @param {Choices} choices
 * @param {number} changed
 * @param {boolean} isAdded
 * @returns {Partial<Choices>}
 */
export function renumbered({ finish, to, starts, pegs }, changed, isAdded) {
  const moved = (/** @type {number[]} */ holes) =>
    holes.flatMap((hole) => (hole < changed ? [hole] : isAdded ? [hole + 1] : hole === changed ? [] : [hole - 1]));
  return { finish: moved(finish), to: moved(to), starts: starts && moved(starts), pegs: pegs && moved(pegs) };
}

/** @param {string} drawing */
function holeCount(drawing) {
  return drawing.replace(/^.*:.*$/gm, "").split("o").length - 1;
}

/**
 * The part of the address after `#`. It leaves out what is as usual, or plays no part in the task.
 * @param {Choices} choices
 */
export function addressOf(choices) {
  const { task, board, drawing, goal, starts, show, detail, pegs, count, fewest, most, unique, seed, set } = choices;
  const parts = {
    board,
    // A drawing that was cut short may still be a board, so the number of holes goes before it.
    ...(drawing !== undefined && { holes: holeCount(drawing), drawing: drawing.trimEnd().replaceAll("\n", "/") }),
    ...(goal === "start" ? { finish: "start" } : goal !== "one" && { [goal]: choices[goal] }),
    ...(task === "report" ? { start: starts, detail: detail === "usual" ? undefined : detail, show } : { task }),
    ...(task === "position" && { pegs }),
    ...(task === "puzzles" && { count, fewest, most, unique: unique ? "yes" : undefined, seed, set: set > 1 ? set : undefined, show }),
  };
  const given = Object.entries(parts).flatMap(([key, value]) => (value === undefined ? [] : [[key, `${value}`]]));
  return `${new URLSearchParams(given)}`.replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

/**
 * Choices with the same key have the same result.
 * @param {Choices} choices
 */
export function questionKey(choices) {
  return addressOf({ ...choices, show: undefined });
}

/**
 * @param {Choices} some
 * @param {Choices} others
 */
export function isSameQuestion(some, others) {
  return questionKey(some) === questionKey(others);
}

/**
 * The board and the goal, with which the name of each download begins: "english-finish-17".
 * @param {Choices} choices
 */
export function fileStem(choices) {
  const name = choices.board.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "");
  return `${name || "board"}-${Object.entries(goalOptions(choices)).flat().join("-") || "one-peg"}`;
}

/** @param {string} text */
function wholeNumber(text) {
  if (!/^\d{1,9}$/.test(text)) throw new SyntaxError();
  return Number(text);
}

/** @param {string} text */
function holeList(text) {
  const holes = text === "" ? [] : text.split(",").map(wholeNumber);
  return [...new Set(holes)].sort((a, b) => a - b);
}

/**
 * @template {string} Word
 * @param {string} text
 * @param {Word[]} words
 */
function oneOf(text, words) {
  const word = words.find((it) => it === text);
  if (!word) throw new SyntaxError();
  return word;
}

/** @type {Map<string, (text: string) => Partial<Choices>>} Each throws if it cannot read its text. */
const READERS = new Map(
  Object.entries(/** @type {Record<string, (text: string) => Partial<Choices>>} */ ({
    task: (text) => ({ task: oneOf(text, ["report", "position", "puzzles"]) }),
    board: (text) => ({ board: text }),
    holes: () => ({}),
    drawing: (text) => ({ drawing: text.replaceAll("/", "\n") }),
    finish: (text) => (text === "start" ? { goal: "start" } : { goal: "finish", finish: text ? [wholeNumber(text)] : [] }),
    leave: (text) => ({ goal: "leave", leave: wholeNumber(text) }),
    to: (text) => ({ goal: "to", to: holeList(text) }),
    start: (text) => ({ starts: holeList(text) }),
    show: (text) => ({ show: wholeNumber(text) }),
    detail: (text) => ({ detail: oneOf(text, ["why", "totals"]) }),
    pegs: (text) => ({ pegs: holeList(text) }),
    count: (text) => ({ count: wholeNumber(text) }),
    fewest: (text) => ({ fewest: wholeNumber(text) }),
    most: (text) => ({ most: wholeNumber(text) }),
    unique: (text) => ({ unique: oneOf(text, ["yes", "no"]) === "yes" }),
    seed: (text) => ({ seed: wholeNumber(text) }),
    set: (text) => ({ set: Math.max(wholeNumber(text), 1) }),
  })),
);

/** For each task, those of its keys that some other task lacks. */
const TASK_KEYS = {
  report: ["start", "show", "detail"],
  position: ["pegs"],
  puzzles: ["count", "fewest", "most", "unique", "seed", "set", "show"],
};

/**
 * @param {string} address The part after `#`. As on a report's own page, `start-4` names a start.
 * @returns {{ choices: Choices, damage: string | undefined }} The choices that could be read, and what could not.
 */
export function readAddress(address) {
  const [parts, choices] = [new URLSearchParams(address.replace(/^start-(?=\d+$)/, "show=")), { ...DEFAULTS }];
  const quoted = (/** @type {string} */ text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
  let damage;
  for (const [key, text] of parts) {
    try {
      const read = READERS.get(key);
      if (!read || parts.getAll(key).length > 1) throw new SyntaxError();
      Object.assign(choices, read(text));
    } catch {
      damage ??= `${quoted(`${key}=${text}`)} cannot be read`;
    }
  }
  const stray = Object.values(TASK_KEYS).flat().find((key) => parts.has(key) && !TASK_KEYS[choices.task].includes(key));
  if (stray) damage ??= `${quoted(stray)} belongs to another task`;
  if (["finish", "leave", "to"].filter((key) => parts.has(key)).length > 1) damage ??= "it has two goals";
  if (parts.has("holes") && parts.get("holes") !== `${holeCount(choices.drawing ?? "")}`) {
    damage ??= "part of its drawing is missing";
  }
  if (choices.drawing !== undefined && !parts.get("board")) choices.board = "drawing";
  return { choices, damage };
}
