// Counts the hints of a board that is too large for the page's own counter.

import { PATIENCE_MILLISECONDS } from "../../templates/report/script/wait.js";
import { maskText } from "./choices.js";
import { Engine, Fault } from "./engine.js";
/** @import { Counter, Wait } from "../../templates/report/script/counter.js" */
/** @import { Setting } from "./worker.js" */

/** Its worker keeps the table of wins from one jump to the next. */
export const hintEngine = new Engine();

/** @type {Set<string>} The tables that did not fit. One that fails late would cost its wait again at each jump. */
const unfitTables = new Set();

/** @type {{ name: string, job: Promise<unknown>, wait: Wait } | undefined} */
let running;

/**
 * Runs a job for as long as the board waits for it. The next position takes over a job of the same name, and so a jump
 * does not begin a table again. A job that nobody waits for may still end by itself, which keeps the worker's table.
 * @template Result
 * @param {string} name
 * @param {() => Promise<Result>} begin
 * @param {Wait} wait
 * @returns {Promise<Result | undefined>} Nothing if the job does not fit in memory.
 */
async function whileWanted(name, begin, wait) {
  while (running && running.name !== name) await running.job.catch(() => {});
  wait.signal.throwIfAborted();
  const current = (running ??= { name, job: begin().finally(() => (running = undefined)), wait });
  current.wait = wait;
  hintEngine.onProgress = wait.onProgress;
  wait.signal.onabort = () =>
    setTimeout(() => running === current && current.wait.signal.aborted && hintEngine.stop(), PATIENCE_MILLISECONDS);
  try {
    return /** @type {Result} */ (await current.job);
  } catch (error) {
    if (error instanceof Fault && error.isMemory) return undefined;
    throw error;
  }
}

/**
 * It looks each position up in a table of all that the start can win from. Where that does not fit, it counts each
 * position by itself.
 * @param {Setting} setting
 * @returns {Counter}
 */
export function engineCounter(setting) {
  /** @type {Counter["count"]} */
  const count = async ({ position, target, start }, wait) => {
    const aimed = { ...setting, goal: target.position ? { to: maskText(target.position) } : { leave: target.pegs } };
    const table = `${JSON.stringify(aimed)} ${start}`;
    const holdTable = () => hintEngine.run("holdTable", aimed, start);
    if (!unfitTables.has(table) && !(await whileWanted(table, holdTable, wait))) unfitTables.add(table);
    const job = () => (unfitTables.has(table) ? hintEngine.run("countJumps", aimed, position) : hintEngine.run("lookUpJumps", position));
    const counts = await whileWanted(`${table} ${position}`, job, wait);
    return counts?.map(({ after, wins }) => ({ after: BigInt(after), wins: BigInt(wins) }));
  };
  return { count };
}
