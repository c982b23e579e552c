// Keeps a game steady under the player's hand.

/** Two clicks that are further apart than this are meant as two. Browsers join clicks of up to half a second. */
const DOUBLE_CLICK_MILLISECONDS = 200;

/**
 * A jump puts another button under the pointer or the focus, so a double click or a held key counts once.
 * @param {HTMLElement} play
 */
export function ignoreRepeats(play) {
  const isIn = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector) !== null;
  let spentAt = -Infinity;
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1 && event.timeStamp - spentAt < DOUBLE_CLICK_MILLISECONDS) event.stopPropagation();
    // A hole judges a repeat itself, since a quick tap on the peg that has just landed continues a chain.
    else spentAt = isIn(event, ".choices, #run") ? event.timeStamp : -Infinity;
  };
  play.addEventListener("click", onClick, { capture: true });
  play.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter" && isIn(event, ".hole, .choices, #run")) event.preventDefault();
  };
}

/**
 * Keeps a part from getting shorter at this width. A page that shrinks while its end is in view scrolls by itself.
 * @param {HTMLElement} part
 */
export function holdHeight(part) {
  const width = `${part.offsetWidth}`;
  part.style.minHeight = part.dataset.width === width ? `${part.getBoundingClientRect().height}px` : "";
  part.dataset.width = width;
}

/**
 * Turning a phone lays the page out afresh, which would move a game out of view.
 * @param {HTMLElement} board
 * @param {() => void} reveal
 */
export function keepInViewOnTurning(board, reveal) {
  let isInView = false;
  const note = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    for (const entry of entries) isInView = entry.intersectionRatio >= 0.5;
  };
  new IntersectionObserver(note, { threshold: 0.5 }).observe(board);
  matchMedia("screen and (orientation: landscape)").onchange = () => isInView && reveal();
}
