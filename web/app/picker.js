// A board whose holes are ticked by clicking them.

import { BoardView } from "../../templates/report/script/view.js";

/** From the outermost centres to the edge, where neighbours are 100 apart. */
const MARGIN = 66;

export class Picker {
  /** @type {BoardView | undefined} */
  view;
  /** The centres that the view was made for. */
  layout = "";

  /**
   * @param {HTMLElement} fieldset
   * @param {(index: number) => void} onPress
   */
  constructor(fieldset, onPress) {
    this.board = /** @type {HTMLElement} */ (fieldset.querySelector(".board"));
    this.onPress = onPress;
  }

  /**
   * @param {number[][]} centres
   * @param {(index: number) => { isTicked: boolean, isPeg?: boolean, text: string, label: string }} describe
   */
  show(centres, describe) {
    if (this.layout !== `${centres}`) this.layOut(centres);
    this.view?.holes.forEach(({ button, face }, index) => {
      const { isTicked, isPeg = false, text, label } = describe(index);
      button.ariaChecked = `${isTicked}`;
      button.ariaLabel = label;
      button.classList.toggle("peg", isPeg);
      face.textContent = text;
    });
  }

  /** @param {number[][]} centres */
  layOut(centres) {
    this.layout = `${centres}`;
    const size = (/** @type {number} */ axis) => Math.max(...centres.map((centre) => centre[axis])) + 2 * MARGIN;
    this.board.style.cssText = `--width:${size(0)};--height:${size(1)}`;
    this.board.replaceChildren();
    this.view = new BoardView(this.board, centres.map(([x, y]) => [x + MARGIN, y + MARGIN]), this.onPress);
    const buttons = this.view.holes.map(({ button }) => button);
    // The board is one stop for Tab, and the arrow keys move within it.
    const makeStop = (/** @type {HTMLElement} */ stop) => buttons.forEach((it) => (it.tabIndex = it === stop ? 0 : -1));
    for (const button of buttons) {
      button.setAttribute("type", "button");
      button.setAttribute("role", "checkbox");
      button.onfocus = () => makeStop(button);
    }
    makeStop(buttons[0]);
  }
}
