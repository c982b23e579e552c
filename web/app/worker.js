// Runs the library off the page's thread. The first message is its module. Each later one names one of the jobs below,
// and gets its result or its fault.

import { Question, ReportChoice, builtinBoard, initSync, readDrawing, readFile } from "../generated/engine.js";
/** @import { WinTable } from "../generated/engine.js" */

/**
 * @typedef {object} BoardFacts
 * @property {string} name
 * @property {string} drawing Its board file, in the library's own layout.
 * @property {number} holes
 * @property {number} jumps
 * @property {number[]} lostStarts Those from which it is plain, without a search, that no game leaves one peg.
 * @property {string[]} [notes] How its file was read, where that is in doubt.
 * @property {boolean} hasSurvival Whether its usual report has the table `survival`.
 */

/** @typedef {{ finish?: string, leave?: number, to?: string }} GoalOptions The command's options of those names. */
/** @typedef {{ name: string, drawing: string, memory: number, goal: GoalOptions }} Setting Its memory is in bytes. */
/** @typedef {{ starts: bigint, isTotals: boolean, tables: string[] }} ReportOptions No tables stands for the usual ones. */
/** @typedef {{ message: string, fact?: string, advice?: string[], isMemory: boolean, bytes?: number | null }} FaultFacts */
/** @typedef {{ after: string, wins: string }[]} JumpWins The position after each legal jump, with its wins. */
/** @typedef {{ board: string, solution?: string[], reason?: string }} Solved */
/** @typedef {{ fewest: number, most: number, count: number, unique: boolean, seed: number, set: number }} PuzzleOptions */

/**
 * @typedef {object} PuzzleSet
 * @property {{ position: string, grade: number, solution: string[] }[]} list
 * @property {boolean} hasMore Whether there is a further set.
 * @property {string} board
 * @property {string} worksheet
 * @property {string} worksheetPage
 */

/** @param {Setting} setting */
function question({ name, drawing, memory, goal }) {
  return new Question(name, drawing, BigInt(memory), goal.finish, goal.leave, goal.to);
}

/** @type {{ key: string, start: bigint, table: WinTable } | undefined} */
let held;

function dropTable() {
  held?.table.free();
  held = undefined;
}

const jobs = {
  /** @type {(name: string) => BoardFacts} */
  builtinBoard: (name) => JSON.parse(builtinBoard(name)),

  /** @type {(name: string, bytes: Uint8Array) => BoardFacts} */
  readFile: (name, bytes) => JSON.parse(readFile(name, bytes)),

  /** @type {(name: string, drawing: string) => BoardFacts} */
  readDrawing: (name, drawing) => JSON.parse(readDrawing(name, drawing)),

  /** @type {(setting: Setting, options: ReportOptions) => { seconds: number, bytes: number }} */
  forecast: (setting, { starts, isTotals, tables }) => JSON.parse(question(setting).forecast(starts, new ReportChoice(isTotals, tables))),

  /** @type {(setting: Setting, options: ReportOptions, survivalAdvice: string) => { fragment: string, files: File[] }} */
  report(setting, { starts, isTotals, tables }, survivalAdvice) {
    const { fragment, files } = question(setting).count(starts, new ReportChoice(isTotals, tables), survivalAdvice);
    return { fragment, files: files.map(({ name, bytes }) => new File([/** @type {BlobPart} */ (bytes)], name)) };
  },

  /** @type {(setting: Setting, position: bigint) => Solved} */
  solve: (setting, position) => JSON.parse(question(setting).solve(position)),

  /** @type {(setting: Setting, options: PuzzleOptions) => PuzzleSet | null} */
  puzzles: (setting, { fewest, most, count, unique, seed, set }) =>
    JSON.parse(question(setting).puzzles(fewest, most, count, unique, seed, set)),

  /** @type {(setting: Setting, start: bigint) => true} Makes ready for `lookUpJumps`. */
  holdTable(setting, start) {
    const key = JSON.stringify(setting);
    // A position that is missing from a table is known to be lost only if the table's own start reaches it.
    if (held?.key === key && (held.start === start || held.table.has(start))) return true;
    dropTable();
    held = { key, start, table: question(setting).table(start) };
    return true;
  },

  /** @type {(position: bigint) => JumpWins} */
  lookUpJumps: (position) => JSON.parse(/** @type {{ table: WinTable }} */ (held).table.winsAfter(position)),

  /** @type {(setting: Setting, position: bigint) => JumpWins} */
  countJumps(setting, position) {
    dropTable();
    return JSON.parse(question(setting).winsAfter(position));
  },
};
/** @typedef {typeof jobs} Jobs */

/**
 * @param {unknown} error The library throws its errors as JSON. The module traps when the browser refuses it memory.
 * @returns {FaultFacts}
 */
function faultOf(error) {
  if (typeof error === "string") return JSON.parse(error);
  const isMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  if (isMemory) return { message: "the browser ran out of memory", isMemory };
  return { message: error instanceof Error ? error.message : `${error}`, isMemory };
}

Object.assign(self, { reportProgress: (/** @type {number | undefined} */ share) => postMessage({ share }) });

onmessage = (/** @type {MessageEvent<{ module: ArrayBuffer } | { name: keyof Jobs, values: never[] }>} */ { data }) => {
  try {
    if ("module" in data) initSync(data);
    else postMessage({ result: /** @type {(...values: never[]) => unknown} */ (jobs[data.name])(...data.values) });
  } catch (error) {
    postMessage({ fault: faultOf(error), isBroken: typeof error !== "string" });
  }
};
