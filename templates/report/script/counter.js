// The interface through which the board learns the wins after each jump, and the page's own counter.

import { Rules } from "./rules.js";
/** @import { Target } from "./rules.js" */

/**
 * @typedef {object} HintQuestion
 * @property {bigint} position Bit 0 is set if hole 1 has a peg, and so on.
 * @property {Target} target
 * @property {bigint} start Where the game began. Legal jumps lead from there to the position.
 */

/**
 * @typedef {object} Wait
 * @property {AbortSignal} signal Aborts when the answer is no longer wanted.
 * @property {(share: number | undefined) => void} onProgress Gets the share that is done, where that is known.
 */

/** @typedef {{ after: bigint, wins: bigint }[]} Counts The position after each legal jump, with the wins from it. */

/**
 * @typedef {object} Counter
 * @property {(question: HintQuestion, wait: Wait) => Promise<Counts | undefined>} count Gives nothing if they are too many.
 * @property {(question: HintQuestion) => Counts | undefined} [countAtOnce] For a print, which waits for no promise.
 */

/** A count gives way to the browser this often, so that the page never freezes. */
const SLICE_MILLISECONDS = 12;

/** @type {{ key: string, table: CountTable } | undefined} A table is large, so all boards share one. */
let lastTable;

/**
 * The counter for a small board.
 * @param {number} holeCount
 * @param {number[][]} triples The holes from, over and to of each jump.
 * @returns {Counter}
 */
export function pageCounter(holeCount, triples) {
  /** @type {(question: HintQuestion, deadline: number) => Counts | undefined} */
  const countUntil = ({ position, target }, deadline) => {
    const key = `${holeCount} ${triples} ${target.pegs} ${target.position}`;
    if (lastTable?.key !== key) lastTable = { key, table: new CountTable(new Rules(holeCount, triples, target)) };
    const { table } = lastTable;
    if (table.count(Number(position), deadline) === undefined) return undefined;
    const children = table.rules.legalJumps(position).map(({ flips }) => position ^ flips);
    return children.map((after) => ({ after, wins: /** @type {bigint} */ (table.known[Number(after)]) }));
  };
  return {
    async count(question, { signal }) {
      for (;;) {
        const counts = countUntil(question, performance.now() + SLICE_MILLISECONDS);
        if (counts) return counts;
        await new Promise((resume) => setTimeout(resume));
        signal.throwIfAborted();
      }
    },
    countAtOnce: (question) => countUntil(question, Infinity),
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
