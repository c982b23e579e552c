// The playable board: what its buttons do in each mode, and what it says.

import { Game, Search } from "./games.js";
import { jumpName, pegCount } from "./rules.js";
import { BoardView, byId, element, markOf, plural } from "./view.js";
/** @import { Jump, Rules } from "./rules.js" */
/** @import { Choice } from "./view.js" */

/** For each mode, the names of the buttons that step back and forward. */
const MODES = { play: ["Undo", "Redo"], solution: ["Back", "Forward"], search: ["", "Step"] };

/** A frame of the search stops after this long, so that the page stays responsive. */
const FRAME_MILLISECONDS = 12;

export class Panel {
  /** @type {keyof typeof MODES} */
  mode = "play";
  start = 0;
  game = new Game(0);
  /** @type {Search | undefined} */
  search;
  /** @type {number | undefined} The hole of the peg that the reader has chosen. */
  held;
  /** The search's next animation frame, or 0 while it is paused. */
  frame = 0;

  /**
   * @param {Rules} rules
   * @param {number[][]} centres
   */
  constructor(rules, centres) {
    this.rules = rules;
    this.board = new BoardView(byId("board"), centres, (hole) => this.press(hole));
    for (const mode of /** @type {(keyof typeof MODES)[]} */ (Object.keys(MODES))) {
      byId(`mode-${mode}`).onclick = () => this.open(this.start, mode);
    }
    byId("restart").onclick = () => this.open(this.start);
    byId("back").onclick = () => this.change(() => this.game.back());
    byId("forward").onclick = () => this.change(() => (this.search ? this.search.step() : this.game.forward()));
    byId("run").onclick = () => (this.frame ? this.change() : this.run(performance.now(), 1));
  }

  /**
   * Begins afresh from a position.
   * @param {number} start
   * @param {keyof typeof MODES} [mode]
   */
  open(start, mode = this.mode) {
    this.change(() => {
      this.start = start;
      this.mode = mode;
      this.search = mode === "search" ? new Search(this.rules, start) : undefined;
      this.game = this.search?.game ?? new Game(start, mode === "solution" ? this.rules.solution(start) : []);
    });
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
      this.change(() => this.game.play(jump));
    } else if (choices.length > 0) {
      const canJump = choices.some(({ from }) => from === hole);
      const isPuttingDown = this.held === hole;
      this.held = canJump && !isPuttingDown ? hole : undefined;
      this.show();
      if (!canJump) byId("advice").textContent = `No jump begins at hole ${hole + 1}. Choose a ringed peg.`;
    }
  }

  /** @returns {Choice[]} */
  choices() {
    const { position } = this.game;
    const jumps = this.mode === "play" ? this.rules.legalJumps(position) : [];
    return jumps.map((jump) => ({ ...jump, wins: this.rules.wins(position ^ jump.flips) }));
  }

  show() {
    const { position, played, line } = this.game;
    const [choices, wins] = [this.choices(), this.rules.wins(position)];
    this.board.show(position, choices, this.held);
    // A running search would drown a screen reader.
    byId("report").ariaLive = this.frame ? "off" : "polite";
    byId("dot").className = markOf(wins);
    [byId("status").textContent, byId("advice").textContent] = this.search
      ? describeSearch(this.search)
      : [describePosition(position, wins), this.advice(choices)];
    this.showControls();
    byId("choices").replaceChildren(...choices.map((choice) => this.choiceItem(choice)));
    const shown = this.search ? line.slice(0, played) : line;
    byId("line").replaceChildren(...shown.map((jump, index) => lineItem(jump, index + 1 - played)));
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

  /** @param {Choice[]} choices */
  advice(choices) {
    const { played, line } = this.game;
    if (this.mode === "solution") {
      if (line.length === 0) return "There is no solution to step through.";
      return `The first solution in the order of the holes: ${played} of its ${plural(line.length, "jump")} played.`;
    }
    if (choices.length === 0) return "No jump is left.";
    if (this.held !== undefined) return `Now choose a hole for the peg from ${this.held + 1}.`;
    return "Choose a peg, then a hole. Each legal jump below shows the wins that follow it.";
  }

  /** @param {Choice} choice */
  choiceItem(choice) {
    const [mark, name] = [element("span", markOf(choice.wins)), element("b", "", jumpName(choice))];
    const button = element("button", "", mark, name, " ", element("span", "", plural(choice.wins, "win")));
    button.onclick = () => {
      this.change(() => this.game.play(choice));
      // This button is gone now, and the keyboard would lose its place.
      (byId("choices").querySelector("button") ?? byId("back")).focus({ preventScroll: true });
    };
    return element("li", "", button);
  }
}

/**
 * A button that cannot be used keeps the focus, and one with no name is hidden.
 * @param {string} id
 * @param {string} name
 * @param {boolean} isUsable
 */
function showButton(id, name, isUsable) {
  const button = byId(id);
  // Replacing the text under a pressed pointer would swallow the click.
  if (button.textContent !== name) button.textContent = name;
  button.hidden = name === "";
  button.ariaDisabled = `${!isUsable}`;
}

/**
 * @param {Jump} jump
 * @param {number} distance How far it lies ahead of the last jump that was played.
 */
function lineItem(jump, distance) {
  const item = element("li", distance > 0 ? "ahead" : "", jumpName(jump));
  item.ariaCurrent = distance === 0 ? "step" : null;
  return item;
}

/**
 * @param {number} position
 * @param {bigint} wins
 */
function describePosition(position, wins) {
  const pegs = pegCount(position);
  if (pegs === 1) return "Won: one peg is left";
  return wins > 0n ? `${plural(wins, "win")} from here` : `Lost: no win from these ${pegs} pegs`;
}

/** @param {Search} search */
function describeSearch({ jumps, retreats, isSolved, isOver }) {
  const counter = `Step ${(jumps + retreats).toLocaleString("en-US")}`;
  const tally = `${plural(jumps, "jump")} and ${plural(retreats, "retreat")}`;
  if (isSolved) return [`${counter}: solved`, `It took ${tally}.`];
  if (isOver) return [`${counter}: no solution`, `It tried every game, in ${tally}.`];
  return [counter, `Plain backtracking has made ${tally}.`];
}
