// Puts the playable board into whichever start the page shows, if there is a counter for it.

import { pageCounter } from "./counter.js";
import { Hints } from "./hints.js";
import { Panel } from "./panel.js";
import { Rules } from "./rules.js";
import { followStarts, shownSection } from "./starts.js";
import { byId, revealGame } from "./view.js";
/** @import { Counter } from "./counter.js" */

const play = byId("play");
/** @type {{ centres: number[][], jumps: number[][] }} */
const { centres, jumps } = JSON.parse(play.dataset.board ?? "");
/** The note that stands in for the board where it is too large for the page's own counter. */
const noCounter = document.getElementById("no-counter");
let counter = noCounter ? undefined : pageCounter(centres.length, jumps);
/** @type {Panel | undefined} */
let panel;
/** The button that leads down to the board. The page of one position has no need of it. */
const toPlay = document.getElementById("to-play");

function showBoard() {
  const section = shownSection();
  section.querySelector(".figures")?.after(play, noCounter ?? "");
  if (!counter) return;
  const { pegs, position } = section.dataset;
  const start = BigInt(section.dataset.start ?? "");
  const target = { pegs: Number(pegs), position: position ? BigInt(position) : undefined };
  let hints = panel?.hints;
  if (hints?.counter !== counter || hints.start !== start) {
    hints = new Hints(new Rules(centres.length, jumps, target), counter, start);
  }
  panel ??= new Panel(hints, centres);
  panel.open(hints);
  play.hidden = false;
  if (toPlay) toPlay.hidden = false;
  if (noCounter) noCounter.hidden = true;
  // The browser could not scroll to the board while it was hidden or in another start.
  if (location.hash === "#play") play.scrollIntoView();
}

function goToBoard() {
  play.scrollIntoView();
  byId("mode-play").focus({ preventScroll: true });
}

/**
 * For a host that shows this page in a frame, once that has loaded: `frame.contentWindow.pegcount.play(options)`.
 * @param {object} options
 * @param {Counter} options.counter Replaces the page's own, so that a board of any size can be played.
 * @param {string[]} [options.solution] The jumps of a win from the start that shows, such as "4>1".
 * @param {boolean} [options.hints] Whether the hints are on at first.
 */
function hostPlay({ counter: hostCounter, solution, hints = true }) {
  counter = hostCounter;
  /** @type {HTMLInputElement} */ (byId("hints")).checked = hints;
  showBoard();
  if (solution) panel?.setSolution(solution);
}

/** Counting begins when the board first comes into view, is used or is printed. */
function wakeOnArrival() {
  const wake = () => panel?.wake();
  new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && wake()).observe(play);
  play.addEventListener("click", wake);
  addEventListener("beforeprint", wake);
}

/** A jump puts another button under the pointer or the focus, so a double click or a held key counts once. */
function ignoreRepeats() {
  const isIn = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector) !== null;
  let isSpent = false;
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1 && isSpent) event.stopPropagation();
    // A hole judges a repeat itself, since a quick tap on the peg that has just landed continues a chain.
    else isSpent = isIn(event, ".choices, #run");
  };
  play.addEventListener("click", onClick, { capture: true });
  play.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter" && isIn(event, ".hole, .choices, #run")) event.preventDefault();
  };
}

/** Turning a phone lays the page out afresh, which would move a game out of view. */
function keepInViewOnTurning() {
  let isInView = false;
  const note = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    for (const entry of entries) isInView = entry.intersectionRatio >= 0.5;
  };
  new IntersectionObserver(note, { threshold: 0.5 }).observe(byId("board"));
  matchMedia("screen and (orientation: landscape)").onchange = () => isInView && revealGame();
}

Object.assign(window, { pegcount: { play: hostPlay } });
toPlay?.addEventListener("click", goToBoard);
if (document.querySelector("nav")) followStarts(showBoard);
else showBoard();
wakeOnArrival();
ignoreRepeats();
keepInViewOnTurning();
