// The playable board: what its buttons do in each mode.

import { pageCounter } from "./counter.js";
import { Game, Search } from "./games.js";
import { Hints } from "./hints.js";
import { Rules, pegCount } from "./rules.js";
import { holdHeight, ignoreRepeats, keepInViewOnTurning } from "./steady.js";
import { BoardView, markOf, partOf, showButton, showChoices, showLine, showText } from "./view.js";
import { WaitBar } from "./wait.js";
import { describeSearch, playAdvice, refusal, solutionAdvice, verdict } from "./words.js";
/** @import { Counter } from "./counter.js" */
/** @import { Hint, Opening } from "./hints.js" */
/** @import { Jump, Target } from "./rules.js" */
/** @import { Choice } from "./view.js" */

/** For each mode, the names of the buttons that step back and forward. */
const MODES = { play: ["Undo", "Redo"], solution: ["Back", "Forward"], search: ["", "Step"] };
/** @typedef {keyof typeof MODES} Mode */

/** A frame of the search stops after this long, so that the page stays responsive. */
const FRAME_MILLISECONDS = 12;

/**
 * @param {HTMLElement} holder An element of the library's markup that states a target.
 * @returns {Target}
 */
export function targetOf({ dataset: { pegs, position } }) {
  return { pegs: Number(pegs), position: position ? BigInt(position) : undefined };
}

/** One start, with its place in each mode. */
class Session {
  /** @param {Hints} hints */
  constructor(hints) {
    this.hints = hints;
    this.play = new Game(hints.start);
    this.solution = new Game(hints.start);
    this.search = new Search(hints.rules, hints.start);
  }
}

export class Panel {
  /** @type {Mode} */
  mode = "play";
  /** @type {Map<bigint, Session>} Each start keeps its games while another shows. */
  sessions = new Map();
  /** The start that shows, once one was opened. */
  start = 0n;
  /** @type {number | undefined} The hole of the peg that the reader has chosen. */
  held;
  /** The search's next animation frame, or 0 while it is paused. */
  frame = 0;
  /** Shown in place of the advice: why a press did nothing. */
  remark = "";
  /** Nothing is counted until the board comes into view or is used. */
  isAwake = false;
  arrival = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.wake());
  asking = new AbortController();

  /**
   * @param {HTMLElement} element
   * @param {Counter} [hostCounter]
   * @returns {Panel | undefined} Nothing if the board is too large for the page's own counter, and there is no other.
   */
  static of(element, hostCounter) {
    /** @type {{ centres: number[][], jumps: number[][] }} */
    const board = JSON.parse(element.dataset.board ?? "");
    const counter = "small" in element.dataset ? pageCounter(board.centres.length, board.jumps) : hostCounter;
    return counter && new Panel(element, board, counter);
  }

  /**
   * @param {HTMLElement} element
   * @param {{ centres: number[][], jumps: number[][] }} board
   * @param {Counter} counter
   */
  constructor(element, { centres, jumps }, counter) {
    this.element = element;
    /** @param {Opening} opening */
    this.hintsFor = (opening) => new Hints(new Rules(centres.length, jumps, opening.target), counter, opening);
    this.board = new BoardView(this.part("board"), centres, (hole, isRepeat) => this.press(hole, isRepeat));
    this.hintsBox = /** @type {HTMLInputElement} */ (this.part("hints"));
    this.waitBar = new WaitBar(this.part("verdict"), () => this.cancelCount());
    for (const mode of /** @type {Mode[]} */ (Object.keys(MODES))) {
      this.part(`mode-${mode}`).onclick = () => {
        this.mode = mode;
        this.change();
      };
    }
    this.part("restart").onclick = () => this.restart();
    this.part("back").onclick = () => this.change(() => this.game.back());
    this.part("forward").onclick = () => this.change(() => (this.search ? this.search.step() : this.game.forward()));
    this.part("run").onclick = () => (this.frame ? this.change() : this.run(performance.now(), 1));
    this.hintsBox.onchange = () => this.change();
    element.addEventListener("click", () => this.wake());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.held !== undefined && this.change());
    addEventListener("beforeprint", () => {
      if (!element.isConnected || !this.hintsBox.checked) return;
      this.session.hints.countAtOnce(this.game.position);
      this.show();
    });
    ignoreRepeats(element);
    keepInViewOnTurning(this.part("board"), () => this.reveal());
    element.hidden = false;
  }

  /** @param {string} id */
  part(id) {
    return partOf(this.element, `#${id}`);
  }

  get session() {
    return /** @type {Session} */ (this.sessions.get(this.start));
  }

  get search() {
    return this.mode === "search" ? this.session.search : undefined;
  }

  get game() {
    return this.mode === "search" ? this.session.search.game : this.session[this.mode];
  }

  /**
   * Shows the games of a start, as the reader left them.
   * @param {Opening} opening
   */
  open(opening) {
    this.start = opening.start;
    if (!this.sessions.has(this.start)) this.sessions.set(this.start, new Session(this.hintsFor(opening)));
    this.arrival.observe(this.element);
    this.change();
  }

  wake() {
    if (this.isAwake) return;
    this.isAwake = true;
    this.ask();
  }

  /** Pauses the search and ends any count, until the board is opened again. */
  sleep() {
    this.arrival.disconnect();
    this.isAwake = false;
    this.change();
  }

  /** Scrolls as little as it can to have the board, the verdict and Undo in view together. Where not all fit, the board wins. */
  reveal() {
    for (const id of ["controls", "verdict", "board"]) this.part(id).scrollIntoView({ block: "nearest" });
  }

  restart() {
    const { session, mode } = this;
    if (mode === "search") session.search = new Search(session.hints.rules, this.start);
    else session[mode] = new Game(this.start);
    this.change();
  }

  /** The hints go off, or else the next jump would begin the count again. */
  cancelCount() {
    this.hintsBox.checked = false;
    if (this.mode === "solution" && this.game.line.length === 0) this.mode = "play";
    this.change();
    this.hintsBox.focus({ preventScroll: true });
  }

  /**
   * Pauses the search, puts down any chosen peg, makes a change and shows it.
   * @param {() => void} [action]
   */
  change(action) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.held = undefined;
    const { game } = this;
    const before = game.played;
    action?.();
    this.showNewPosition();
    if (game.played > before) this.board.slide(game.line[before].from, game.line[before].to);
    if (game.played < before) this.board.slide(game.line[game.played].to, game.line[game.played].from);
  }

  /**
   * Takes the steps of the search that are due, and asks for the next frame.
   * @param {number} then When the steps were last counted.
   * @param {number} owed The steps that were due by then.
   */
  run(then, owed) {
    const { search } = this;
    if (!search) return;
    const now = performance.now();
    const speed = Number(/** @type {HTMLSelectElement} */ (this.part("speed")).value);
    const due = owed + ((now - then) * speed) / 1000;
    this.frame = requestAnimationFrame(() => this.run(now, due % 1));
    if (due < 1) return;
    for (let left = due; left >= 1 && performance.now() < now + FRAME_MILLISECONDS; left--) search.step();
    if (search.isOver) this.change();
    else this.showNewPosition();
  }

  showNewPosition() {
    this.remark = "";
    this.show();
    this.ask();
  }

  /** Counts what the board lacks, in the place of any count that an earlier position wanted. */
  async ask() {
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    if (!this.isAwake) return this.waitBar.end();
    this.waitBar.begin();
    for (let position; (position = this.nextToCount()) !== undefined; ) {
      await this.session.hints.count(position, { signal, onProgress: (share) => this.waitBar.advance(share) });
      if (signal.aborted) return;
      this.show();
    }
    this.waitBar.end();
  }

  nextToCount() {
    const { hints } = this.session;
    const { uncounted } = this.mode === "solution" ? hints.solution() : {};
    if (uncounted !== undefined) return hints.failures.has(uncounted) ? undefined : uncounted;
    return this.hintsBox.checked ? hints.nextToCount(this.game.path) : undefined;
  }

  /**
   * @param {number} hole
   * @param {boolean} isRepeat The second click of a double click may take up a peg, but never puts one down.
   */
  press(hole, isRepeat) {
    const jumps = this.playableJumps();
    const jump = jumps.find(({ from, to }) => from === this.held && to === hole);
    if (jump) return this.change(() => this.game.play(jump));
    if (jumps.some(({ from }) => from === hole)) {
      this.held = this.held === hole && !isRepeat ? undefined : hole;
      this.remark = "";
    } else if (this.mode !== "play") {
      this.remark = "Press Play to move the pegs yourself.";
    } else if (jumps.length > 0 && !isRepeat) {
      this.remark = refusal(this.session.hints.rules, this.game.position, this.held, hole);
    }
    this.show();
  }

  /** @returns {Jump[]} */
  playableJumps() {
    return this.mode === "play" ? this.session.hints.rules.legalJumps(this.game.position) : [];
  }

  show() {
    const { session: { hints }, game, search, held } = this;
    const { rules } = hints;
    if (this.mode === "solution") game.line = hints.solution().line;
    /** @type {Hint} */
    const hint = this.hintsBox.checked ? hints.about(game.path) : {};
    /** @type {Choice[]} */
    const choices = this.playableJumps().map((jump) => {
      const wins = hint.winsAfter?.get(jump);
      return { ...jump, wins, canWin: wins === undefined ? undefined : wins > 0n };
    });
    holdHeight(partOf(this.element, ".side"));
    this.element.toggleAttribute("data-uncounted", this.hintsBox.checked && !hint.winsAfter);
    this.board.show(game.position, rules.target.position ?? 0n, choices, held);
    // A running search would drown a screen reader.
    this.part("verdict").ariaLive = this.frame ? "off" : "polite";
    this.part("dot").className = markOf(hint.canWin);
    const advice = this.mode === "solution" ? solutionAdvice(game, hints) : playAdvice(rules, game.position, hint, held);
    const [status, detail] = search ? describeSearch(search) : [verdict(rules, game.position, hint), advice];
    showText(this.part("status"), status);
    showText(this.part("advice"), this.remark || detail);
    this.showControls();
    showChoices(this.part("choices"), choices, (choice) => {
      this.change(() => game.play(choice));
      // The button is gone, so the focus needs a new place: one where a further Enter undoes nothing.
      (this.part("choices").querySelector("button") ?? this.part("verdict")).focus({ preventScroll: true });
    });
    showLine(this.part("line"), search ? game.history : game.line, game.played, search ? pegCount(this.start) - 1 : 0);
  }

  showControls() {
    const { search, game } = this;
    const [back, forward] = MODES[this.mode];
    for (const mode of Object.keys(MODES)) this.part(`mode-${mode}`).ariaPressed = `${mode === this.mode}`;
    showButton(this.part("back"), back, game.played > 0);
    showButton(this.part("forward"), forward, search ? !search.isOver : game.played < game.line.length);
    showButton(this.part("run"), search ? (this.frame ? "Pause" : "Watch") : "", !search?.isOver);
    this.part("speed").hidden = this.part("key-retreat").hidden = !search;
    this.part("key-marks").hidden = !this.hintsBox.checked;
    this.part("key-frames").hidden = this.session.hints.rules.target.position === undefined;
  }
}
