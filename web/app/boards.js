// The boards that the app knows: the built-in ones, and those that it has read.

/** @import { Choices } from "./choices.js" */
/** @import { BoardFacts } from "./worker.js" */

/* global BUILTIN_BOARDS */
/** @type {BoardFacts[]} */
// @ts-expect-error: bundle.js defines it, so that the form needs no engine.
export const BUILTINS = BUILTIN_BOARDS;

/** @param {Pick<Choices, "board" | "drawing">} choices */
const keyOf = ({ board, drawing }) => JSON.stringify([board, drawing]);

const known = new Map(BUILTINS.map((facts) => [keyOf({ board: facts.name, drawing: undefined }), facts]));

/** @param {Pick<Choices, "board" | "drawing">} choices */
export function knownBoard(choices) {
  return known.get(keyOf(choices));
}

/**
 * @param {Pick<Choices, "board" | "drawing">} choices
 * @param {BoardFacts} facts
 */
export function rememberBoard(choices, facts) {
  known.set(keyOf(choices), facts);
  return facts;
}
