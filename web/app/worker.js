// Runs the library off the page's thread. Each message names one of the jobs below, and gets its result or its fault.

import { Question, builtinBoards, initSync, readDrawing, readFile } from "../generated/engine.js";
/** @import { WinTable } from "../generated/engine.js" */

/**
 * @typedef {object} BoardFacts
 * @property {string} name
 * @property {string} drawing Its board file, in the library's own layout.
 * @property {number} holes
 * @property {number} jumps
 * @property {string | null} note How its file was read, where that is in doubt.
 * @property {string[]} tables Those of its usual report.
 */

/**
 * A board, a goal and a budget in bytes. The goal is `target` if there is one, else `pegs`, else the start hole.
 * @typedef {{ name: string, drawing: string, memory: number, target?: bigint, pegs?: number }} Setting
 */

/** @typedef {{ message: string, isMemory: boolean, bytes?: number | null }} FaultFacts */
/** @typedef {{ position: string, grade: number, solution: string[] }} Puzzle */

/** @param {Setting} setting */
function question({ name, drawing, memory, target, pegs }) {
  return new Question(name, drawing, BigInt(memory), target, pegs);
}

/** @type {{ key: string, start: bigint, table: WinTable | undefined } | undefined} It has no table if none fitted. */
let held;

/**
 * The table that knows the wins after each jump from a position, if the memory allows one.
 * @param {Setting} setting
 * @param {bigint} position
 * @param {bigint} start Where the game began.
 */
function tableFor(setting, position, start) {
  const key = `${setting.drawing} ${setting.target ?? `at most ${setting.pegs}`}`;
  // A position that is missing from a table is known to be lost only if the table's own start reaches it.
  if (held?.key === key && (held.start === start || held.table?.has(position))) return held.table;
  held?.table?.free();
  held = { key, start, table: undefined };
  try {
    if (question(setting).tableBytes(start) <= setting.memory) held.table = question(setting).table(start);
  } catch (error) {
    if (typeof error !== "string" || !faultOf(error).isMemory) throw error;
  }
  return held.table;
}

const jobs = {
  /** @type {(module: ArrayBuffer) => void} */
  begin: (module) => void initSync({ module }),

  /** @type {() => BoardFacts[]} */
  builtinBoards: () => JSON.parse(builtinBoards()),

  /** @type {(name: string, bytes: Uint8Array) => BoardFacts} */
  readFile: (name, bytes) => JSON.parse(readFile(name, bytes)),

  /** @type {(name: string, drawing: string) => BoardFacts} */
  readDrawing: (name, drawing) => JSON.parse(readDrawing(name, drawing)),

  /** @type {(setting: Setting, starts: bigint, tables: string[]) => { seconds: number, bytes: number }} */
  forecast: (setting, starts, tables) => JSON.parse(question(setting).forecast(starts, tables)),

  /** @type {(setting: Setting, starts: bigint, tables: string[]) => File[]} */
  report(setting, starts, tables) {
    const files = question(setting).files(starts, tables);
    return files.map(({ name, bytes }) => new File([/** @type {BlobPart} */ (bytes)], name));
  },

  /** @type {(setting: Setting, position: bigint) => string} */
  positionPage: (setting, position) => question(setting).positionPage(position),

  /** @type {(setting: Setting, position: bigint) => { solution?: string[], obstacle?: string }} */
  solve: (setting, position) => JSON.parse(question(setting).solve(position)),

  /** @type {(setting: Setting, options: { fewest: number, most: number, count: number, unique: boolean, seed: number }) => { list: Puzzle[], worksheet: string }} */
  puzzles: (setting, { fewest, most, count, unique, seed }) =>
    JSON.parse(question(setting).puzzles(fewest, most, count, unique, seed)),

  /** @type {(setting: Setting, start: bigint) => void} */
  prepareHints: (setting, start) => void tableFor(setting, start, start),

  /** @type {(setting: Setting, position: bigint, start: bigint) => { from: number, over: number, to: number, wins: string }[]} */
  winsAfter(setting, position, start) {
    const table = tableFor(setting, position, start);
    if (table) return JSON.parse(table.winsAfter(position));
    // A count that may run out of memory would keep the player waiting after every jump, for nothing.
    if (question(setting).winsAfterBytes(position) > setting.memory) throw JSON.stringify({ isMemory: true });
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
  return { message: error instanceof Error ? error.message : `${error}`, isMemory };
}

Object.assign(self, { reportProgress: (/** @type {number | undefined} */ share) => postMessage({ share }) });

onmessage = (/** @type {MessageEvent<{ name: keyof Jobs, values: never[] }>} */ { data: { name, values } }) => {
  try {
    postMessage({ result: /** @type {(...values: never[]) => unknown} */ (jobs[name])(...values) });
  } catch (error) {
    postMessage({ fault: faultOf(error), isBroken: typeof error !== "string" });
  }
};
