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
/** @type {{ section: HTMLElement, position: bigint } | undefined} The host's position, until another start shows. */
let setUp;

function showBoard() {
  const section = shownSection();
  section.querySelector(".figures")?.after(play, noCounter ?? "");
  if (!counter) return;
  if (setUp?.section !== section) setUp = undefined;
  const { pegs, position, hole } = section.dataset;
  const target = { pegs: Number(pegs), position: position ? BigInt(position) : undefined };
  // Starts with the same target share the answers that the counter has given.
  let hints = panel?.hints;
  if (hints?.counter !== counter || hints.rules.target.position !== target.position) {
    hints = new Hints(new Rules(centres.length, jumps, target), counter);
  }
  panel ??= new Panel(hints, centres);
  panel.open(hints, setUp?.position ?? hints.rules.start(Number(hole)));
  byId("key-custom").hidden = !setUp;
  play.hidden = byId("to-play").hidden = false;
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
 * @param {object} [options]
 * @param {Counter} [options.counter] Replaces the present counter. With one, a board of any size can be played.
 * @param {bigint} [options.position] The board comes into view and plays from here, to the goal of the start that
 *   shows, until another start is chosen. Without it, the board plays from that start.
 */
function hostPlay({ counter: hostCounter = counter, position } = {}) {
  if (!hostCounter) throw new Error("this board is too large for the page's own counter; pass a counter");
  if (position !== undefined && (position <= 0n || position >> BigInt(centres.length) !== 0n)) {
    throw new RangeError(`a position needs at least one peg, and none past hole ${centres.length}`);
  }
  counter = hostCounter;
  setUp = position === undefined ? undefined : { section: shownSection(), position };
  showBoard();
  if (!setUp || !panel) return;
  // A new puzzle must not open on its solution.
  panel.choose("play");
  goToBoard();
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
byId("to-play").onclick = goToBoard;
followStarts(showBoard);
wakeOnArrival();
ignoreRepeats();
keepInViewOnTurning();
