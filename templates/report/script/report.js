// A report on the screen: one start shows at a time, with the playable board in it.

import { Panel, targetOf } from "./panel.js";
import { partOf, partsOf } from "./view.js";
/** @import { Counter } from "./counter.js" */

/**
 * @typedef {object} Host The page or the app, which owns the address.
 * @property {(start: number) => string} linkTo The address, after `#`, at which a start shows.
 * @property {(start: number) => void} onChoose Called when the reader has turned to another start.
 * @property {Counter} [counter] For a board that is too large for the page's own.
 */

export class ReportView {
  /** @type {HTMLElement} The section of the start that shows. */
  section;

  /**
   * @param {HTMLElement} element
   * @param {Host} host
   */
  constructor(element, { linkTo, onChoose, counter }) {
    this.element = element;
    this.onChoose = onChoose;
    this.bar = partOf(element, "nav");
    this.section = partOf(element, ".opening");
    const play = partOf(element, "#play");
    this.panel = Panel.of(play, counter);
    /** The board, or the note that there is none. */
    this.game = this.panel ? play : partOf(element, "#no-counter");
    if (this.panel) this.offerGame();

    this.links = partsOf(element, "a").map((link) => {
      const start = Number(link.getAttribute("href")?.replace("#start-", ""));
      leadTo(link, linkTo(start), () => this.turnTo(start, link));
      return { link, start };
    });
  }

  offerGame() {
    this.element.querySelector("#no-counter")?.remove();
    const button = partOf(this.element, "#to-play");
    button.hidden = false;
    button.onclick = () => {
      this.game.scrollIntoView();
      partOf(this.game, "#mode-play").focus({ preventScroll: true });
    };
  }

  /** @param {number | undefined} start A hole that was not counted shows a note, above the start that the report opens with. */
  show(start) {
    const opening = partOf(this.element, ".opening");
    const parts = partsOf(this.element, "[data-hole]");
    const named = parts.find((it) => it.dataset.hole === `${start}`) ?? opening;
    const section = (this.section = named.matches(".start") ? named : opening);
    this.element.dataset.shown = named.dataset.hole;
    for (const part of parts) part.classList.toggle("shown", part === named || part === section);
    for (const it of this.links) it.link.ariaCurrent = `${it.start}` === section.dataset.hole ? "true" : null;
    centreChosen(this.bar);

    if (!section.contains(this.game)) partOf(section, ".figures").after(this.game);
    const { start: position = "", wins = "" } = section.dataset;
    this.panel?.open({ start: BigInt(position), target: targetOf(section), wins: BigInt(wins) });
  }

  /** Ends any count, since the report is no longer on the screen. */
  leave() {
    this.panel?.sleep();
  }

  /**
   * From the bar, the reader stays at the same part of the other start. Any other link leads to its top.
   * @param {number} start
   * @param {HTMLElement} link
   */
  turnTo(start, link) {
    const parts = () => partsOf(this.section, "[data-part]");
    const top = (/** @type {HTMLElement} */ part) => part.getBoundingClientRect().top;
    const before = parts().find((part) => top(part) >= 0) ?? parts().at(-1);
    const height = before ? top(before) : 0;
    // The address comes first, so that Back returns to the place that the reader leaves.
    if (`${start}` !== this.element.dataset.shown) this.onChoose(start);
    this.show(start);
    if (this.bar.contains(link)) {
      const after = parts().find((part) => part.dataset.part === before?.dataset.part);
      if (after) scrollBy(0, top(after) - height);
    } else {
      const named = partOf(this.element, `#start-${start}`);
      named.tabIndex = -1;
      named.focus({ preventScroll: true });
      named.scrollIntoView();
    }
  }
}

/**
 * Gives a link its address, for a new tab, and does a plain click's work in the browser's place.
 * @param {HTMLElement} link
 * @param {string} address The part after `#`.
 * @param {() => void} onFollow
 */
export function leadTo(link, address, onFollow) {
  link.setAttribute("href", `#${address}`);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onFollow();
  };
}

/**
 * A bar's row of numbers scrolls sideways where it does not fit.
 * @param {HTMLElement} bar
 */
export function centreChosen(bar) {
  const chip = partOf(bar, "[aria-current]");
  const row = /** @type {HTMLElement} */ (chip.parentElement);
  row.scrollTo({ left: chip.offsetLeft + (chip.offsetWidth - row.clientWidth) / 2 });
}
