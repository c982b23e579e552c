// Choosing a start. The styles show the one in the address; this keeps the reader's place and the links in step.

const sections = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".start")]);
const bar = /** @type {HTMLElement} */ (document.querySelector("nav"));

/** The start in the address, or else the one that the page opens with. */
export function shownSection() {
  const named = sections.find(({ id }) => `#${id}` === location.hash);
  return named ?? /** @type {HTMLElement} */ (document.querySelector(".opening"));
}

/** @param {HTMLElement} section */
function markLinks(section) {
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${section.id}` ? "true" : null;
  }
  // The row of starts scrolls sideways where it does not fit.
  const chip = /** @type {HTMLElement} */ (bar.querySelector("[aria-current]"));
  const row = /** @type {HTMLElement} */ (chip.parentElement);
  row.scrollTo({ left: chip.offsetLeft + (chip.offsetWidth - row.clientWidth) / 2 });
}

/**
 * Notes which part of a start the reader is at.
 * @returns {() => void} Scrolls the same part of the start that shows by then to the same height.
 */
function notePlace() {
  const parts = () => /** @type {HTMLElement[]} */ ([...shownSection().querySelectorAll("[data-part]")]);
  const top = (/** @type {HTMLElement} */ part) => part.getBoundingClientRect().top;
  const before = parts().find((part) => top(part) >= 0) ?? parts().at(-1);
  const [height, scrolled] = [before ? top(before) : 0, scrollY];
  return () => {
    const after = parts().find((part) => part.dataset.part === before?.dataset.part);
    scrollTo(0, after ? scrollY + top(after) - height : scrolled);
  };
}

/** @param {() => void} onShow Called now, and whenever the address changes. */
export function followStarts(onShow) {
  const follow = () => {
    markLinks(shownSection());
    onShow();
  };
  // Links are followed here because, in a frame with `srcdoc`, the browser would take them to the host's address.
  for (const link of document.querySelectorAll("a")) {
    if (frameElement) link.onauxclick = (event) => event.preventDefault();
    link.onclick = (event) => {
      if (!frameElement && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      const returnToPlace = bar.contains(link) ? notePlace() : undefined;
      location.hash = link.getAttribute("href") ?? "";
      follow();
      if (!returnToPlace) return document.querySelector(":target")?.scrollIntoView();
      returnToPlace();
      link.focus({ preventScroll: true });
    };
  }
  addEventListener("hashchange", follow);
  follow();
}
