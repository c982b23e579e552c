// The elements of the page that show a game.

import { hasPeg, jumpName } from "./rules.js";
import { plural } from "./words.js";
/** @import { Jump } from "./rules.js" */

/**
 * @param {ParentNode} whole
 * @param {string} selector
 */
export function partOf(whole, selector) {
  const found = whole.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {ParentNode} whole
 * @param {string} selector
 */
export function partsOf(whole, selector) {
  return /** @type {HTMLElement[]} */ ([...whole.querySelectorAll(selector)]);
}

/**
 * Leaves a text that is already there, since a screen reader would say it again, and a click on it would be lost.
 * @param {HTMLElement} holder
 * @param {string} text
 */
export function showText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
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
 * @param {boolean | undefined} canWin
 */
export function markOf(canWin) {
  if (canWin === undefined) return "unmarked";
  return canWin ? "mark winnable" : "mark lost";
}

/** @typedef {Jump & { wins?: bigint, canWin?: boolean }} Choice A jump that the reader may play, with its hint if that shows. */

/**
 * A button that cannot be used keeps the focus, and one with no name is hidden.
 * @param {HTMLElement} button
 * @param {string} name
 * @param {boolean} isUsable
 */
export function showButton(button, name, isUsable) {
  showText(button, name);
  button.hidden = name === "";
  button.ariaDisabled = `${!isUsable}`;
}

/**
 * @param {HTMLElement} list
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} onChoose
 */
export function showChoices(list, choices, onChoose) {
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
    mark.className = markOf(choice.canWin);
    count.textContent = choice.wins === undefined ? "" : plural(choice.wins, "win");
    button.onclick = () => onChoose(choice);
  });
}

/**
 * @param {HTMLElement} list
 * @param {Jump[]} line
 * @param {number} played How many of its jumps stand on the board.
 * @param {number} places The number of jumps to keep room for, so that the page holds still as they come and go.
 */
export function showLine(list, line, played, places) {
  const items = line.map((jump, index) => {
    const item = element("li", index < played ? "" : "ahead", jumpName(jump));
    item.ariaCurrent = index + 1 === played ? "step" : null;
    return item;
  });
  while (items.length < places) items.push(element("li", "spare"));
  list.replaceChildren(...items);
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
      mark.className = markOf(landing?.canWin);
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
