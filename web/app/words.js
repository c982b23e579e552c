// What the app says of sizes, times and errors.

/** @param {number} bytes */
export function size(bytes) {
  const [unit, name] = bytes >= 1e9 ? [1e9, "GB"] : [1e6, "MB"];
  return `${Math.max(bytes / unit, 1).toLocaleString("en-US", { maximumSignificantDigits: 2 })} ${name}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1.5) return "a moment";
  const [unit, name] = seconds >= 5400 ? [3600, "hours"] : seconds >= 90 ? [60, "minutes"] : [1, "seconds"];
  return `about ${Math.round(seconds / unit)} ${name}`;
}

/**
 * An error's message is a line with no capital and no full stop. So it goes, as it is, at the end of a sentence.
 * @param {string} opening
 * @param {unknown} error
 */
export function explained(opening, error) {
  return `${opening}: ${error instanceof Error ? error.message : error}.`;
}
