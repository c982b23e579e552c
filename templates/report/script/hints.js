// What is known of the games from one start, and what to count next.

import { jumpName } from "./rules.js";
/** @import { Counter, Counts, Wait } from "./counter.js" */
/** @import { Jump, Rules, Target } from "./rules.js" */

/**
 * Where games begin, and what is known before any count.
 * @typedef {object} Opening
 * @property {bigint} start
 * @property {Target} target
 * @property {bigint} [wins]
 * @property {string[]} [solution] The jumps of a win, such as "4>1".
 */

/**
 * What is known of a game as it stands. Each part is left out until it is known.
 * @typedef {object} Hint
 * @property {boolean} [canWin]
 * @property {bigint} [wins] The games from the position that win.
 * @property {Map<Jump, bigint>} [winsAfter] The wins after each legal jump.
 * @property {number} [undos] In a lost game, how many jumps to undo before a win is possible; 0 if it never was.
 * @property {string} [failure] Why the position could not be counted.
 */

const TOO_LARGE = "Hints begin when fewer pegs are left.";

export class Hints {
  /** @type {Map<bigint, bigint>} The wins from each position for which they are known. */
  wins = new Map();
  /** @type {Set<bigint>} The positions of a solution. They can be won, counted or not. */
  winnable = new Set();
  /** @type {Map<bigint, string>} Why the counter gave no answer about a position. */
  failures = new Map();

  /**
   * @param {Rules} rules
   * @param {Counter} counter
   * @param {Opening} opening
   */
  constructor(rules, counter, { start, wins, solution }) {
    this.rules = rules;
    this.counter = counter;
    this.start = start;
    if (wins !== undefined) this.wins.set(start, wins);
    let position = start;
    this.givenSolution = solution?.map((name) => {
      const jump = /** @type {Jump} */ (rules.legalJumps(position).find((it) => jumpName(it) === name));
      this.winnable.add(position);
      position ^= jump.flips;
      return jump;
    });
  }

  /** @param {bigint} position */
  winsFrom(position) {
    if (this.rules.legalJumps(position).length > 0) return this.wins.get(position);
    return this.rules.isWon(position) ? 1n : 0n;
  }

  /** @param {bigint} position */
  canWin(position) {
    const wins = this.winsFrom(position);
    return wins === undefined ? this.winnable.has(position) || undefined : wins > 0n;
  }

  /** @param {bigint[]} path The positions of a game so far. All that follow a lost one are lost. */
  firstLost(path) {
    return path.findIndex((position) => this.canWin(position) === false);
  }

  /**
   * @param {bigint[]} path
   * @returns {Hint}
   */
  about(path) {
    const [position, lost] = [path[path.length - 1], this.firstLost(path)];
    const jumps = this.rules.legalJumps(position);
    if (lost >= 0) {
      const undos = lost === 0 ? 0 : this.canWin(path[lost - 1]) ? path.length - lost : undefined;
      return { canWin: false, wins: 0n, winsAfter: new Map(jumps.map((jump) => [jump, 0n])), undos };
    }
    const counts = jumps.map((jump) => this.winsFrom(position ^ jump.flips));
    const isCounted = counts.every((wins) => wins !== undefined) && this.winsFrom(position) !== undefined;
    return {
      canWin: this.canWin(position),
      wins: this.winsFrom(position),
      winsAfter: isCounted ? new Map(jumps.map((jump, index) => [jump, counts[index] ?? 0n])) : undefined,
      failure: this.failures.get(position),
    };
  }

  /**
   * The position to count next: the one on the board or, once that is lost, the last that might not be.
   * @param {bigint[]} path
   */
  nextToCount(path) {
    const { canWin, winsAfter, undos } = this.about(path);
    if (canWin === false ? undos !== undefined : winsAfter) return undefined;
    const position = path[(canWin === false ? this.firstLost(path) : path.length) - 1];
    return this.failures.has(position) ? undefined : position;
  }

  /**
   * The solution that was given, or else the first win in the order of the jumps.
   * @returns {{ line: Jump[], uncounted?: bigint }} No jumps if there is none, or if a position must be counted first.
   */
  solution() {
    if (this.givenSolution) return { line: this.givenSolution };
    const line = [];
    for (let position = this.start; ; ) {
      const { winsAfter } = this.about([position]);
      if (!winsAfter) return { line: [], uncounted: position };
      const [jump] = [...winsAfter].find(([, wins]) => wins > 0n) ?? [];
      if (!jump) return { line };
      line.push(jump);
      position ^= jump.flips;
    }
  }

  /**
   * Asks the counter, and notes its answer or its failure.
   * @param {bigint} position
   * @param {Wait} wait
   */
  async count(position, wait) {
    try {
      const counts = await this.counter.count(this.questionOn(position), wait);
      if (counts) this.note(position, counts);
      else this.failures.set(position, TOO_LARGE);
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      if (!wait.signal.aborted) this.failures.set(position, `The wins could not be counted: ${cause}`);
    }
  }

  /**
   * Counts a position before it returns, if the counter can.
   * @param {bigint} position
   */
  countAtOnce(position) {
    const counts = this.counter.countAtOnce?.(this.questionOn(position));
    if (counts) this.note(position, counts);
  }

  /** @param {bigint} position */
  questionOn(position) {
    return { position, target: this.rules.target, start: this.start };
  }

  /**
   * @param {bigint} position
   * @param {Counts} counts
   */
  note(position, counts) {
    for (const { after, wins } of counts) this.wins.set(after, wins);
    if (this.rules.legalJumps(position).some(({ flips }) => !this.wins.has(position ^ flips))) {
      throw new Error("the counter left out a legal jump");
    }
    this.wins.set(position, counts.reduce((sum, { wins }) => sum + wins, 0n));
  }
}
