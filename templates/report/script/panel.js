// The playable board: what its buttons do in each mode.

import { Game, Search } from "./games.js";
import { pegCount, WinCounter } from "./rules.js";
import { BoardView, byId, markOf, revealGame, showButton, showChoices, showLine } from "./view.js";
import { describeSearch, playAdvice, refusal, solutionAdvice, verdict } from "./words.js";
/** @import { Jump, Rules } from "./rules.js" */
/** @import { Choice } from "./view.js" */

/** For each mode, the names of the buttons that step back and forward. */
const MODES = { play: ["Undo", "Redo"], solution: ["Back", "Forward"], search: ["", "Step"] };
/** @typedef {keyof typeof MODES} Mode */

/** A frame of the search stops after this long, so that the page stays responsive. */
const FRAME_MILLISECONDS = 12;

export class Panel {
  /** @type {Mode} */
  mode = "play";
  start = 0;
  game = new Game(0);
  /** @type {Search | undefined} */
  search;
  /** @type {Map<string, Game | Search>} Each start keeps its place in each mode while another shows. */
  kept = new Map();
  /** @type {number | undefined} The hole of the peg that the reader has chosen. */
  held;
  /** The search's next animation frame, or 0 while it is paused. */
  frame = 0;

  /**
   * @param {Rules} rules
   * @param {number[][]} centres
   */
  constructor(rules, centres) {
    this.counter = new WinCounter(rules);
    this.board = new BoardView(byId("board"), centres, (hole) => this.press(hole));
    for (const mode of /** @type {Mode[]} */ (Object.keys(MODES))) {
      byId(`mode-${mode}`).onclick = () => {
        this.mode = mode;
        this.resume();
      };
    }
    byId("restart").onclick = () => {
      this.kept.delete(this.key);
      this.resume();
    };
    byId("back").onclick = () => this.change(() => this.game.back());
    byId("forward").onclick = () => this.change(() => (this.search ? this.search.step() : this.game.forward()));
    byId("run").onclick = () => (this.frame ? this.change() : this.run(performance.now(), 1));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.held !== undefined && this.change());
  }

  get rules() {
    return this.counter.rules;
  }

  get key() {
    return `${this.mode} ${this.start}`;
  }

  /**
   * Shows the start with this hole empty, as the reader left it.
   * @param {Rules} rules
   * @param {number} hole
   */
  open(rules, hole) {
    if (rules !== this.rules) this.counter = new WinCounter(rules);
    this.start = rules.start(hole);
    this.resume();
  }

  /** Shows the game or search of this start and mode, which begins if there is none. */
  resume() {
    const current = this.kept.get(this.key) ?? this.begin();
    this.kept.set(this.key, current);
    this.search = current instanceof Search ? current : undefined;
    this.game = current instanceof Search ? current.game : current;
    this.change();
  }

  begin() {
    if (this.mode === "search") return new Search(this.rules, this.start);
    return new Game(this.start, this.mode === "solution" ? this.counter.solution(this.start) : []);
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
    this.show();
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
    else this.show();
  }

  /** @param {number} hole */
  press(hole) {
    const choices = this.choices();
    const jump = choices.find(({ from, to }) => from === this.held && to === hole);
    if (jump) {
      this.play(jump);
    } else if (choices.some(({ from }) => from === hole)) {
      this.held = this.held === hole ? undefined : hole;
      this.show();
    } else if (choices.length > 0) {
      byId("advice").textContent = refusal(this.rules, this.game.position, this.held, hole);
    } else if (this.mode !== "play") {
      byId("advice").textContent = "Press Play to move the pegs yourself.";
    }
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
    return jumps.map((jump) => ({ ...jump, wins: this.counter.wins(position ^ jump.flips) }));
  }

  show() {
    const { counter, game, search, held } = this;
    const choices = this.choices();
    this.board.show(game.position, this.rules.target.position ?? 0, choices, held);
    // A running search would drown a screen reader.
    byId("report").ariaLive = this.frame ? "off" : "polite";
    byId("dot").className = markOf(counter.wins(game.position));
    const advise = this.mode === "play" ? playAdvice : solutionAdvice;
    [byId("status").textContent, byId("advice").textContent] = search
      ? describeSearch(search)
      : [verdict(counter, game.position), advise(counter, game, held)];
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
    byId("speed").hidden = !search;
  }
}
