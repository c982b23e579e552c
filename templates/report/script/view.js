// The elements of the page that show a game.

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
 * A count with its noun: "1 peg", "1,550 wins".
 * @param {number | bigint} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/**
 * The classes of the tick or the red dot that marks a position.
 * @param {bigint} wins
 */
export function markOf(wins) {
  return wins > 0n ? "mark winnable" : "mark lost";
}

/** @typedef {Jump & { wins: bigint }} Choice A jump that the reader may play, with the wins after it. */

export class BoardView {
  /**
   * @param {HTMLElement} board
   * @param {number[][]} centres
   * @param {(hole: number) => void} onPress
   */
  constructor(board, centres, onPress) {
    this.holes = centres.map(([x, y], hole) => {
      const [face, mark] = [element("span", "face", `${hole + 1}`), element("span", "")];
      const button = element("button", "hole", face, mark);
      button.style.cssText = `--x:${x};--y:${y}`;
      button.addEventListener("click", () => onPress(hole));
      board.append(button);
      return { button, face, mark };
    });
  }

  /**
   * @param {number} position
   * @param {Choice[]} choices
   * @param {number | undefined} held The hole of the peg that the reader has chosen.
   */
  show(position, choices, held) {
    this.holes.forEach(({ button, mark }, hole) => {
      const hasPeg = (position & (1 << hole)) !== 0;
      const landing = choices.find(({ from, to }) => from === held && to === hole);
      const canJump = choices.some(({ from }) => from === hole);
      button.classList.toggle("peg", hasPeg);
      button.classList.toggle("movable", canJump);
      button.classList.toggle("target", landing !== undefined);
      button.ariaPressed = canJump ? `${hole === held}` : null;
      const outcome = landing ? `, ${plural(landing.wins, "win")}` : "";
      button.ariaLabel = `Hole ${hole + 1}, ${hasPeg ? "peg" : "empty"}${outcome}`;
      mark.className = landing ? markOf(landing.wins) : "";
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
