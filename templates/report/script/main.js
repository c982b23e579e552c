// Puts the playable board into whichever start the page shows.

import { Panel } from "./panel.js";
import { Rules } from "./rules.js";
import { followStarts } from "./starts.js";
import { byId, revealGame } from "./view.js";

const play = byId("play");
/** @type {{ centres: number[][], jumps: number[][] }} */
const { centres, jumps } = JSON.parse(play.dataset.board ?? "");
/** @type {Panel | undefined} */
let panel;

/**
 * The rules for a start. Starts with the same target share them, and so the wins that are counted.
 * @param {HTMLElement} section
 */
function rulesFor({ dataset }) {
  const target = { pegs: Number(dataset.pegs), position: dataset.position ? Number(dataset.position) : undefined };
  if (panel && panel.rules.target.position === target.position) return panel.rules;
  return new Rules(centres.length, jumps, target);
}

/** A jump puts another button under the pointer or the focus, so a double click or a held key counts once. */
function ignoreRepeats() {
  const actsOnce = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest(".hole, .choices, #run") !== null;
  let isSpent = false;
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1 && isSpent) event.stopPropagation();
    else isSpent = actsOnce(event);
  };
  play.addEventListener("click", onClick, { capture: true });
  play.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter" && actsOnce(event)) event.preventDefault();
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

followStarts((section) => {
  const rules = rulesFor(section);
  panel ??= new Panel(rules, centres);
  panel.open(rules, Number(section.dataset.hole));
  section.querySelector(".figures")?.after(play);
  play.hidden = false;
  // The browser could not scroll to the board while it was hidden or in another start.
  if (location.hash === "#play") play.scrollIntoView();
});
ignoreRepeats();
keepInViewOnTurning();
