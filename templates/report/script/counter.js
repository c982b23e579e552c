// The interface through which the board learns the wins after each jump, and the page's own counter.

import { Rules } from "./rules.js";
/** @import { Target } from "./rules.js" */

/**
 * A legal jump, by its holes counted from 0, with the wins that begin with it.
 * @typedef {{ from: number, over: number, to: number, wins: bigint }} JumpWins
 */

/**
 * Counts the wins after each legal jump from a position, and lists the jumps in any order.
 *
 * The board asks only once the reader has come to it, one question at a time, and never about a game that is over.
 * If the promise is rejected, the board shows the error's message and can still be played, without hints.
 * @callback Counter
 * @param {bigint} position Bit 0 is set if hole 1 has a peg, and so on.
 * @param {Target} target
 * @param {bigint} start Where the game began. Legal jumps lead from there to the position.
 * @returns {Promise<JumpWins[]>}
 */

/** A count gives way to the browser this often, so that the page never freezes. */
const SLICE_MILLISECONDS = 12;

/**
 * The counter for a small board.
 * @param {number} holeCount
 * @param {number[][]} triples The holes from, over and to of each jump.
 * @returns {Counter}
 */
export function pageCounter(holeCount, triples) {
  /** @type {CountTable | undefined} Kept for as long as the target stays the same. */
  let table;
  // A print cannot wait for a later slice, so its count runs in one piece.
  let slice = SLICE_MILLISECONDS;
  addEventListener("beforeprint", () => (slice = Infinity));
  addEventListener("afterprint", () => (slice = SLICE_MILLISECONDS));
  return async (position, target) => {
    if (!table || table.rules.target.position !== target.position) {
      table = new CountTable(new Rules(holeCount, triples, target));
    }
    const current = table;
    while (current.count(Number(position), performance.now() + slice) === undefined) {
      await new Promise((resume) => setTimeout(resume));
    }
    const winsAfter = (/** @type {bigint} */ flips) => /** @type {bigint} */ (current.known[Number(position ^ flips)]);
    return current.rules.legalJumps(position).map(({ from, over, to, flips }) => ({ from, over, to, wins: winsAfter(flips) }));
  };
}

/** A memo with an entry for every position. Here positions are plain numbers, which are faster than bigints. */
class CountTable {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.stop = Number(rules.target.position ?? -1);
    this.masks = rules.jumps.map(({ pegs, flips }) => ({ pegs: Number(pegs), flips: Number(flips) }));
    /** @type {(bigint | undefined)[]} */
    this.known = new Array(Number(rules.full) + 1);
    this.visits = 0;
  }

  /**
   * @param {number} position
   * @param {number} deadline
   * @returns {bigint | undefined} The wins, or nothing if the deadline passed. The next call goes on from what is known by then.
   */
  count(position, deadline) {
    if (this.known[position] !== undefined) return this.known[position];
    if (++this.visits % 512 === 0 && performance.now() > deadline) return undefined;
    let isOver = true;
    let wins = 0n;
    for (const { pegs, flips } of position === this.stop ? [] : this.masks) {
      if ((position & flips) !== pegs) continue;
      const after = this.count(position ^ flips, deadline);
      if (after === undefined) return undefined;
      isOver = false;
      if (after) wins += after;
    }
    if (isOver && this.rules.isWon(BigInt(position))) wins = 1n;
    return (this.known[position] = wins);
  }
}
