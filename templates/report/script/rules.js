// The rules of a board. Holes count from 0, and a position is a number with a bit for each peg.

/** @typedef {{ from: number, over: number, to: number, pegs: number, flips: number }} Jump */

/** @param {number} position */
export function pegCount(position) {
  let count = 0;
  for (let rest = position; rest; rest &= rest - 1) count++;
  return count;
}

/** @param {Jump} jump */
export function jumpName(jump) {
  return `${jump.from + 1}>${jump.to + 1}`;
}

export class Rules {
  /**
   * @param {number} holeCount
   * @param {number[][]} triples The holes from, over and to of each jump, in the order that a search tries them.
   */
  constructor(holeCount, triples) {
    this.full = 2 ** holeCount - 1;
    /** @type {Jump[]} */
    this.jumps = triples.map(([from, over, to]) => {
      const pegs = (1 << from) | (1 << over);
      return { from, over, to, pegs, flips: pegs | (1 << to) };
    });
    /** @type {(bigint | undefined)[]} The wins from each position, which can pass 2^53. */
    this.known = new Array(this.full + 1);
  }

  /** @param {number} hole */
  start(hole) {
    return this.full ^ (1 << hole);
  }

  /** @param {number} position */
  legalJumps(position) {
    return this.jumps.filter((jump) => (position & jump.flips) === jump.pegs);
  }

  /**
   * @param {number} position
   * @returns {bigint} The games from here that end with one peg.
   */
  wins(position) {
    let wins = this.known[position];
    if (wins === undefined) {
      wins = pegCount(position) === 1 ? 1n : 0n;
      for (const jump of this.legalJumps(position)) {
        const after = this.wins(position ^ jump.flips);
        if (after) wins += after;
      }
      this.known[position] = wins;
    }
    return wins;
  }

  /**
   * @param {number} position
   * @returns {Jump[]} The first game that wins from here, or no jumps if none does.
   */
  solution(position) {
    const jump = this.legalJumps(position).find(({ flips }) => this.wins(position ^ flips) > 0n);
    return jump ? [jump, ...this.solution(position ^ jump.flips)] : [];
  }
}
