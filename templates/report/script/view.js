// The elements of the page that show a game.

import { hasPeg, jumpName } from "./rules.js";
import { plural } from "./words.js";
/** @import { Jump } from "./rules.js" */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * The classes of the tick or the red dot that marks a position.
 * @param {bigint | undefined} wins
 */
export function markOf(wins) {
  if (wins === undefined) return "unmarked";
  return wins > 0n ? "mark winnable" : "mark lost";
}

/** @typedef {Jump & { wins?: bigint }} Choice A jump that the reader may play, and the wins after it if they show. */

/**
 * A button that cannot be used keeps the focus, and one with no name is hidden.
 * @param {string} id
 * @param {string} name
 * @param {boolean} isUsable
 */
export function showButton(id, name, isUsable) {
  const button = byId(id);
  // Replacing the text under a pressed pointer would swallow the click.
  if (button.textContent !== name) button.textContent = name;
  button.hidden = name === "";
  button.ariaDisabled = `${!isUsable}`;
}

/**
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} onChoose
 */
export function showChoices(choices, onChoose) {
  const list = byId("choices");
  // The buttons stay while their jumps do, so that a count that arrives late takes away no focus or click.
  const names = choices.map(jumpName);
  if (list.dataset.names !== `${names}`) {
    list.dataset.names = `${names}`;
    const button = (/** @type {string} */ name) =>
      element("button", "", element("span", ""), element("b", "", name), " ", element("span", ""));
    list.replaceChildren(...names.map((name) => element("li", "", button(name))));
  }
  list.querySelectorAll("button").forEach((button, index) => {
    const [choice, [mark, , count]] = [choices[index], button.children];
    mark.className = markOf(choice.wins);
    count.textContent = choice.wins === undefined ? "" : plural(choice.wins, "win");
    button.onclick = () => onChoose(choice);
  });
}

/**
 * @param {Jump[]} line
 * @param {number} played How many of its jumps stand on the board.
 * @param {number} places The number of jumps to keep room for, so that the page holds still as they come and go.
 */
export function showLine(line, played, places) {
  const items = line.map((jump, index) => {
    const item = element("li", index < played ? "" : "ahead", jumpName(jump));
    item.ariaCurrent = index + 1 === played ? "step" : null;
    return item;
  });
  while (items.length < places) items.push(element("li", "spare"));
  byId("line").replaceChildren(...items);
}

/** Scrolls as little as it can to have the board, the verdict and Undo in view together. */
export function revealGame() {
  // Where not all fit, the later ones win.
  const parts = [byId("choices").firstElementChild, byId("controls"), byId("report"), byId("board")];
  for (const part of parts) part?.scrollIntoView({ block: "nearest" });
}

/** @type {Record<string, number[] | undefined>} How far right and down each key moves. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class BoardView {
  /**
   * @param {HTMLElement} board
   * @param {number[][]} centres
   * @param {(hole: number, isRepeat: boolean) => void} onPress A repeat is the second click of a double click.
   */
  constructor(board, centres, onPress) {
    this.centres = centres;
    this.holes = centres.map(([x, y], hole) => {
      const [face, mark] = [element("span", "face", `${hole + 1}`), element("span", "")];
      const button = element("button", "hole", face, mark);
      button.style.cssText = `--x:${x};--y:${y}`;
      button.onclick = ({ detail }) => onPress(hole, detail > 1);
      button.onkeydown = (event) => {
        const direction = ARROWS[event.key];
        if (!direction || event.altKey || event.metaKey) return;
        event.preventDefault();
        this.holes[this.neighbour(hole, direction)].button.focus();
      };
      board.append(button);
      return { button, face, mark };
    });
  }

  /**
   * Left and Right follow the numbers, so they reach every hole of any board. Up and Down go to the next row.
   * @param {number} hole
   * @param {number[]} direction
   */
  neighbour(hole, [right, down]) {
    if (right) return this.centres[hole + right] ? hole + right : hole;
    const [x, y] = this.centres[hole];
    const drops = this.centres.map(([, otherY]) => (otherY - y) * down);
    const nextRow = Math.min(...drops.filter((drop) => drop > 0));
    const distances = this.centres.map(([otherX], other) => (drops[other] === nextRow ? Math.abs(otherX - x) : Infinity));
    const least = Math.min(...distances);
    if (least === Infinity) return hole;
    // Of two that are as near, Down takes the right one and Up the left, so that each undoes the other.
    return down > 0 ? distances.lastIndexOf(least) : distances.indexOf(least);
  }

  /**
   * @param {bigint} position
   * @param {bigint} target The position to reach, or 0 if the goal is a number of pegs.
   * @param {Choice[]} choices
   * @param {number | undefined} held The hole of the peg that the reader has chosen.
   */
  show(position, target, choices, held) {
    this.holes.forEach(({ button, mark }, hole) => {
      const landing = choices.find(({ from, to }) => from === held && to === hole);
      const canJump = choices.some(({ from }) => from === hole);
      button.classList.toggle("peg", hasPeg(position, hole));
      button.classList.toggle("wanted", hasPeg(target, hole));
      button.classList.toggle("movable", canJump);
      button.classList.toggle("landing", landing !== undefined);
      button.tabIndex = canJump || landing ? 0 : -1;
      button.ariaPressed = canJump ? `${hole === held}` : null;
      const facts = [`Hole ${hole + 1}`, hasPeg(position, hole) ? "peg" : "empty"];
      if (hasPeg(target, hole)) facts.push("in the goal");
      if (landing?.wins !== undefined) facts.push(plural(landing.wins, "win"));
      button.ariaLabel = facts.join(", ");
      mark.className = markOf(landing?.wins);
    });
  }

  /**
   * Slides the peg that now stands in `to` from the hole that it left.
   * @param {number} from
   * @param {number} to
   */
  slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [source, target] = [this.holes[from].button, this.holes[to].button];
    const [x, y] = [source.offsetLeft - target.offsetLeft, source.offsetTop - target.offsetTop];
    this.holes[to].face.animate(
      { translate: [`${x}px ${y}px`, "0 0"], scale: [1, 1.2, 1], zIndex: [2, 2] },
      { duration: 220, easing: "ease-in-out" },
    );
  }
}
