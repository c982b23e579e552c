// What the board learns from a counter: the wins from a position, how far to undo, and a solution.

/** @import { Counter } from "./counter.js" */
/** @import { Jump, Rules } from "./rules.js" */

/**
 * @typedef {object} Hint
 * @property {bigint} wins The games from the position that win.
 * @property {Map<Jump, bigint>} winsAfter The wins after each legal jump.
 * @property {number} undos How many jumps to undo before a win is possible; 0 if it is now, or never was.
 */

export class Hints {
  /** @type {Map<bigint, Map<Jump, bigint>>} The counter's answers so far. */
  answers = new Map();

  /**
   * @param {Rules} rules
   * @param {Counter} counter
   * @param {bigint} start Where every game that is asked about began.
   */
  constructor(rules, counter, start) {
    this.rules = rules;
    this.counter = counter;
    this.start = start;
  }

  /**
   * @param {bigint} position
   * @returns {Promise<Map<Jump, bigint>>} The wins after each legal jump, in the order of the rules.
   */
  async winsAfter(position) {
    const known = this.answers.get(position);
    if (known) return known;
    const legal = this.rules.legalJumps(position);
    const counts = legal.length > 0 ? await this.counter(position, this.rules.target, this.start) : [];
    const answer = new Map();
    for (const jump of legal) {
      const found = counts.find(({ from, over, to }) => from === jump.from && over === jump.over && to === jump.to);
      if (!found) throw new Error("the counter left out a legal jump");
      answer.set(jump, found.wins);
    }
    this.answers.set(position, answer);
    return answer;
  }

  /** @param {bigint} position */
  async wins(position) {
    if (this.rules.isWon(position)) return 1n;
    return [...(await this.winsAfter(position)).values()].reduce((sum, wins) => sum + wins, 0n);
  }

  /**
   * @param {bigint} position
   * @param {Jump[]} played The jumps that led there, and that may be undone.
   * @returns {Promise<Hint>}
   */
  async about(position, played) {
    const hint = { wins: await this.wins(position), winsAfter: await this.winsAfter(position), undos: 0 };
    for (let undos = 1; hint.wins === 0n && undos <= played.length; undos++) {
      position ^= played[played.length - undos].flips;
      if ((await this.wins(position)) > 0n) return { ...hint, undos };
    }
    return hint;
  }

  /**
   * @param {bigint} position
   * @returns {Promise<Jump[]>} The first game that wins from here, or no jumps if none does.
   */
  async solution(position) {
    const [jump] = [...(await this.winsAfter(position))].find(([, wins]) => wins > 0n) ?? [];
    return jump ? [jump, ...(await this.solution(position ^ jump.flips))] : [];
  }
}
