// Two ways through the positions: a game that can be stepped back and forward, and plain backtracking.

/** @import { Jump, Rules } from "./rules.js" */

export class Game {
  /** @param {bigint} start */
  constructor(start) {
    this.position = start;
    /** @type {Jump[]} The jumps that were played, then those that lie ahead. */
    this.line = [];
    /** How many jumps of the line stand on the board. */
    this.played = 0;
  }

  /** The jumps that stand on the board. */
  get history() {
    return this.line.slice(0, this.played);
  }

  /** The positions from the start to the one on the board. */
  get path() {
    return this.history.reduceRight((later, { flips }) => [later[0] ^ flips, ...later], [this.position]);
  }

  /**
   * Plays a legal jump, in place of any that lay ahead.
   * @param {Jump} jump
   */
  play(jump) {
    this.line.splice(this.played, Infinity, jump);
    this.forward();
  }

  forward() {
    if (this.played < this.line.length) this.position ^= this.line[this.played++].flips;
  }

  back() {
    if (this.played > 0) this.position ^= this.line[--this.played].flips;
  }
}

/** Takes the same steps as `pegcount solve --trace`. */
export class Search {
  /**
   * @param {Rules} rules
   * @param {bigint} start
   */
  constructor(rules, start) {
    this.rules = rules;
    this.game = new Game(start);
    this.jumps = 0;
    this.retreats = 0;
  }

  /** What the last step did, if there was one. */
  get lastStep() {
    const { line, played } = this.game;
    if (played < line.length) return { kind: "retreat", jump: line[played] };
    return played > 0 ? { kind: "jump", jump: line[played - 1] } : undefined;
  }

  get isSolved() {
    return this.rules.isWon(this.game.position);
  }

  get isOver() {
    return this.isSolved || (this.game.played === 0 && !this.untried());
  }

  /** After a retreat, the jump that lies ahead in the game is the last that was tried here. */
  untried() {
    if (this.rules.hasNoPegToSpare(this.game.position)) return undefined;
    const legal = this.rules.legalJumps(this.game.position);
    return legal.at(legal.indexOf(this.game.line[this.game.played]) + 1);
  }

  /** Plays the first untried jump, or else takes the last one back. */
  step() {
    if (this.isOver) return;
    const jump = this.untried();
    if (jump) {
      this.game.play(jump);
      this.jumps++;
    } else {
      this.game.back();
      this.retreats++;
    }
  }
}
