// The rules of a board. Holes count from 0, and a position is a number with a bit for each peg.

/** @typedef {{ from: number, over: number, to: number, pegs: number, flips: number }} Jump */

/**
 * What wins from one start: reaching `position` if there is one, and else ending with at most `pegs` pegs.
 * @typedef {{ pegs: number, position?: number }} Target
 */

/** @param {number} position */
export function pegCount(position) {
  let count = 0;
  for (let rest = position; rest; rest &= rest - 1) count++;
  return count;
}

/**
 * @param {number} position
 * @param {number} hole
 */
export function hasPeg(position, hole) {
  return (position & (1 << hole)) !== 0;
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
    this.full = 2 ** holeCount - 1;
    this.target = target;
    /** @type {Jump[]} */
    this.jumps = triples.map(([from, over, to]) => {
      const pegs = (1 << from) | (1 << over);
      return { from, over, to, pegs, flips: pegs | (1 << to) };
    });
  }

  /** @param {number} hole */
  start(hole) {
    return this.full ^ (1 << hole);
  }

  /**
   * The game ends at the target position, so no jump is legal there.
   * @param {number} position
   */
  legalJumps(position) {
    if (position === this.target.position) return [];
    return this.jumps.filter((jump) => (position & jump.flips) === jump.pegs);
  }

  /**
   * Whether the game ends here, with a win.
   * @param {number} position
   */
  isWon(position) {
    if (this.target.position !== undefined) return position === this.target.position;
    return pegCount(position) <= this.target.pegs && this.legalJumps(position).length === 0;
  }

  /**
   * Whether any jump would leave fewer pegs than the target position has.
   * @param {number} position
   */
  hasNoPegToSpare(position) {
    return this.target.position !== undefined && pegCount(position) <= this.target.pegs;
  }
}

/** Counts the wins from positions, in a table with an entry for every position of the board. */
export class WinCounter {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    /** @type {(bigint | undefined)[]} Counts can pass 2^53. */
    this.known = new Array(rules.full + 1);
  }

  /**
   * @param {number} position
   * @returns {bigint} The games from here that win.
   */
  wins(position) {
    let wins = this.known[position];
    if (wins === undefined) {
      wins = this.rules.isWon(position) ? 1n : 0n;
      for (const jump of this.rules.legalJumps(position)) {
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
    const jump = this.rules.legalJumps(position).find(({ flips }) => this.wins(position ^ flips) > 0n);
    return jump ? [jump, ...this.solution(position ^ jump.flips)] : [];
  }

  /**
   * @param {number} position
   * @param {Jump[]} played The jumps that led there.
   * @returns {number} How many of them must be undone before a win is possible, or 0 if it never was.
   */
  undosToWin(position, played) {
    for (let undos = 1; undos <= played.length; undos++) {
      position ^= played[played.length - undos].flips;
      if (this.wins(position) > 0n) return undos;
    }
    return 0;
  }
}
