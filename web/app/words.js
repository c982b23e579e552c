// What the app says of sizes, times and errors.

import { Fault, MEMORY } from "./engine.js";

/** @param {number} bytes */
export function size(bytes) {
  const [unit, name] = bytes >= 1e12 ? [1e12, "TB"] : bytes >= 1e9 ? [1e9, "GB"] : [1e6, "MB"];
  return `${Math.max(bytes / unit, 1).toLocaleString("en-US", { maximumSignificantDigits: 2 })} ${name}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1.5) return "a moment";
  const [unit, name] = seconds >= 5400 ? [3600, "hours"] : seconds >= 90 ? [60, "minutes"] : [1, "seconds"];
  return `about ${Math.round(seconds / unit)} ${name}`;
}

/**
 * The library's messages are lines with no capital and no full stop.
 * @param {string} line
 */
export function sentence(line) {
  return `${line.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))}.`;
}

/**
 * @param {unknown} error
 * @param {string} [smallerJob] What would take less memory.
 */
export function explained(error, smallerJob = "") {
  if (!(error instanceof Fault && error.isMemory)) return sentence(error instanceof Error ? error.message : `${error}`);
  const cause = error.bytes
    ? `This needs about ${size(error.bytes)} of memory, and the app can use ${size(MEMORY)} in this browser.`
    : "This needs more memory than the app can use in this browser.";
  return `${cause} ${smallerJob}`.trim();
}
