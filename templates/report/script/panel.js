// The playable board: what its buttons do in each mode.

import { Game, Search } from "./games.js";
import { jumpName, pegCount } from "./rules.js";
import { BoardView, byId, markOf, revealGame, showButton, showChoices, showLine } from "./view.js";
import { describeSearch, playAdvice, refusal, solutionAdvice, verdict } from "./words.js";
/** @import { Hint, Hints } from "./hints.js" */
/** @import { Jump } from "./rules.js" */
/** @import { Choice } from "./view.js" */

/** For each mode, the names of the buttons that step back and forward. */
const MODES = { play: ["Undo", "Redo"], solution: ["Back", "Forward"], search: ["", "Step"] };
/** @typedef {keyof typeof MODES} Mode */

/** A frame of the search stops after this long, so that the page stays responsive. */
const FRAME_MILLISECONDS = 12;

/** A count that takes longer than this says that it is running. */
const PATIENCE_MILLISECONDS = 200;

export class Panel {
  /** @type {Mode} */
  mode = "play";
  game = new Game(0n);
  /** @type {Search | undefined} */
  search;
  /** @type {Map<string, Game | Search>} Each start keeps its place in each mode while another shows. */
  kept = new Map();
  /** @type {number | undefined} The hole of the peg that the reader has chosen. */
  held;
  /** The search's next animation frame, or 0 while it is paused. */
  frame = 0;
  /** @type {Hint | undefined} What the counter has said of the game as it stands. */
  hint;
  /** Shown in place of the advice: why a press did nothing. */
  remark = "";
  /** Why the counter gave no answer about the game as it stands. */
  failure = "";
  /** Goes up whenever the game changes, so that a late answer is known to be stale. */
  version = 0;
  isAsking = false;
  /** Nothing is counted until the reader comes to the board. */
  isAwake = false;

  /**
   * @param {Hints} hints
   * @param {number[][]} centres
   */
  constructor(hints, centres) {
    this.hints = hints;
    this.board = new BoardView(byId("board"), centres, (hole, isRepeat) => this.press(hole, isRepeat));
    for (const mode of /** @type {Mode[]} */ (Object.keys(MODES))) {
      byId(`mode-${mode}`).onclick = () => this.choose(mode);
    }
    byId("restart").onclick = () => {
      if (this.mode === "solution") while (this.game.played > 0) this.game.back();
      else this.kept.delete(this.keyOf(this.mode));
      this.resume();
    };
    byId("back").onclick = () => this.change(() => this.game.back());
    byId("forward").onclick = () => this.change(() => (this.search ? this.search.step() : this.game.forward()));
    byId("run").onclick = () => (this.frame ? this.change() : this.run(performance.now(), 1));
    byId("hints").onchange = () => this.change();
    addEventListener("keydown", ({ key }) => key === "Escape" && this.held !== undefined && this.change());
  }

  get rules() {
    return this.hints.rules;
  }

  get start() {
    return this.hints.start;
  }

  get showsHints() {
    return this.mode !== "play" || /** @type {HTMLInputElement} */ (byId("hints")).checked;
  }

  /** @param {Mode} mode */
  keyOf(mode) {
    return `${mode} ${this.start} ${this.rules.target.position}`;
  }

  /**
   * Shows the game that begins at the start of these hints, as the reader left it.
   * @param {Hints} hints
   */
  open(hints) {
    this.hints = hints;
    this.resume();
  }

  /**
   * Takes a solution that was found elsewhere, so that it needs no count.
   * @param {string[]} names Its jumps, such as "4>1".
   */
  setSolution(names) {
    const game = new Game(this.start);
    game.line = names.flatMap((name) => this.rules.jumps.filter((jump) => jumpName(jump) === name));
    this.kept.set(this.keyOf("solution"), game);
  }

  /** @param {Mode} mode */
  choose(mode) {
    this.mode = mode;
    this.resume();
  }

  wake() {
    this.isAwake = true;
    this.ask();
  }

  /** Shows the game or search of this start and mode, which begins if there is none. */
  resume() {
    const current = this.kept.get(this.keyOf(this.mode)) ?? this.begin();
    this.kept.set(this.keyOf(this.mode), current);
    this.search = current instanceof Search ? current : undefined;
    this.game = current instanceof Search ? current.game : current;
    this.change();
  }

  begin() {
    if (this.mode === "search") return new Search(this.rules, this.start);
    return new Game(this.start);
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
    const speed = Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
    const due = owed + ((now - then) * speed) / 1000;
    this.frame = requestAnimationFrame(() => this.run(now, due % 1));
    if (due < 1) return;
    for (let left = due; left >= 1 && performance.now() < now + FRAME_MILLISECONDS; left--) search.step();
    if (search.isOver) this.change();
    else this.showNewPosition();
  }

  showNewPosition() {
    this.version++;
    this.hint = undefined;
    this.remark = this.failure = "";
    this.show();
    this.ask();
  }

  /** Asks the counter about the game as it stands, unless it is busy: then its answer leads to the next question. */
  async ask() {
    if (!this.isAwake || this.isAsking || this.hint || this.failure || !this.showsHints) return;
    const { hints, game, mode, version } = this;
    this.isAsking = true;
    byId("report").ariaBusy = "true";
    const patience = setTimeout(() => byId("advice").append(" Counting the wins…"), PATIENCE_MILLISECONDS);
    try {
      if (mode === "solution" && game.line.length === 0) game.line = await hints.solution(game.position);
      const hint = await hints.about(game.position, mode === "play" ? game.history : []);
      if (version === this.version) this.hint = hint;
    } catch (error) {
      const cause = /** @type {Error | undefined} */ (error)?.message ?? error;
      if (version === this.version) this.failure = `The wins could not be counted: ${cause}`;
    }
    clearTimeout(patience);
    this.isAsking = false;
    byId("report").ariaBusy = "false";
    this.show();
    this.ask();
  }

  /**
   * @param {number} hole
   * @param {boolean} isRepeat The second click of a double click may take up a peg, but never puts one down.
   */
  press(hole, isRepeat) {
    const choices = this.choices();
    const jump = choices.find(({ from, to }) => from === this.held && to === hole);
    if (jump) return this.play(jump);
    if (choices.some(({ from }) => from === hole)) {
      this.held = this.held === hole && !isRepeat ? undefined : hole;
      this.remark = "";
    } else if (this.mode !== "play") {
      this.remark = "Press Play to move the pegs yourself.";
    } else if (choices.length > 0 && !isRepeat) {
      this.remark = refusal(this.rules, this.game.position, this.held, hole);
    }
    this.show();
  }

  /** @param {Jump} jump */
  play(jump) {
    this.change(() => this.game.play(jump));
    revealGame();
  }

  /** @returns {Choice[]} */
  choices() {
    const { position } = this.game;
    const jumps = this.mode === "play" ? this.rules.legalJumps(position) : [];
    return jumps.map((jump) => ({ ...jump, wins: this.hint?.winsAfter.get(jump) }));
  }

  show() {
    const { rules, game, search, held, hint } = this;
    const choices = this.choices();
    this.board.show(game.position, rules.target.position ?? 0n, choices, held);
    // A running search would drown a screen reader.
    byId("report").ariaLive = this.frame ? "off" : "polite";
    byId("dot").className = markOf(hint?.wins);
    const advice = this.mode === "play" ? playAdvice(rules, game.position, hint, held) : solutionAdvice(game, hint);
    const [status, detail] = search ? describeSearch(search) : [verdict(rules, game.position, hint), advice];
    byId("status").textContent = status;
    byId("advice").textContent = this.remark || this.failure || detail;
    this.showControls();
    showChoices(choices, (choice) => {
      this.play(choice);
      // The button is gone, so the focus needs a new place: one where a further Enter undoes nothing.
      (byId("choices").querySelector("button") ?? byId("report")).focus({ preventScroll: true });
    });
    showLine(search ? game.history : game.line, game.played, search ? pegCount(this.start) - 1 : 0);
  }

  showControls() {
    const { search, game } = this;
    const [back, forward] = MODES[this.mode];
    for (const mode of Object.keys(MODES)) byId(`mode-${mode}`).ariaPressed = `${mode === this.mode}`;
    showButton("back", back, game.played > 0);
    showButton("forward", forward, search ? !search.isOver : game.played < game.line.length);
    showButton("run", search ? (this.frame ? "Pause" : "Watch") : "", !search?.isOver);
    byId("speed").hidden = byId("key-retreat").hidden = !search;
    byId("hints-label").hidden = this.mode !== "play";
    byId("key-marks").hidden = !this.showsHints;
    byId("key-frames").hidden = this.rules.target.position === undefined;
  }
}
