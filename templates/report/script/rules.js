// The rules of a board. Holes count from 0, and a position is a bigint with a bit for each peg.

/** @typedef {{ from: number, over: number, to: number, pegs: bigint, flips: bigint }} Jump */

/**
 * What wins from one start: reaching `position` if there is one, and else ending with at most `pegs` pegs.
 * @typedef {{ pegs: number, position?: bigint }} Target
 */

/** @param {bigint} position */
export function pegCount(position) {
  let count = 0;
  for (let rest = position; rest; rest &= rest - 1n) count++;
  return count;
}

/** @param {number} hole */
export function pegIn(hole) {
  return 1n << BigInt(hole);
}

/**
 * @param {bigint} position
 * @param {number} hole
 */
export function hasPeg(position, hole) {
  return (position & pegIn(hole)) !== 0n;
}

/** @param {Jump} jump */
export function jumpName(jump) {
  return `${jump.from + 1}>${jump.to + 1}`;
}

export class Rules {
  /**
   * @param {number} holeCount
   * @param {number[][]} triples The holes from, over and to of each jump, in the order that a search tries them.
   * @param {Target} target
   */
  constructor(holeCount, triples, target) {
    this.full = pegIn(holeCount) - 1n;
    this.target = target;
    /** @type {Jump[]} */
    this.jumps = triples.map(([from, over, to]) => {
      const pegs = pegIn(from) | pegIn(over);
      return { from, over, to, pegs, flips: pegs | pegIn(to) };
    });
  }

  /**
   * The game ends at the target position, so no jump is legal there.
   * @param {bigint} position
   */
  legalJumps(position) {
    if (position === this.target.position) return [];
    return this.jumps.filter((jump) => (position & jump.flips) === jump.pegs);
  }

  /**
   * Whether the game ends here, with a win.
   * @param {bigint} position
   */
  isWon(position) {
    if (this.target.position !== undefined) return position === this.target.position;
    return pegCount(position) <= this.target.pegs && this.legalJumps(position).length === 0;
  }

  /**
   * Whether any jump would leave fewer pegs than the target position has.
   * @param {bigint} position
   */
  hasNoPegToSpare(position) {
    return this.target.position !== undefined && pegCount(position) <= this.target.pegs;
  }
}
