// Shows one of the library's pages, with the engine behind its board.

import { Engine, Fault } from "./engine.js";
/** @import { Counter } from "../../templates/report/script/counter.js" */
/** @import { Setting } from "./worker.js" */

/** Its worker keeps the table of wins from one jump to the next. */
export const hintEngine = new Engine();

export const HINTS_LABEL = "Counting the wins after each jump, for the board’s hints";

/**
 * @param {Setting} setting
 * @returns {Counter}
 */
function counterFor(setting) {
  return async (position, { position: target, pegs }, start) => {
    try {
      const job = hintEngine.run("winsAfter", { ...setting, target, pegs }, position, start);
      return (await hintEngine.watch(HINTS_LABEL, job)).map((jump) => ({ ...jump, wins: BigInt(jump.wins) }));
    } catch (error) {
      if (!(error instanceof Fault && error.isMemory)) throw error;
      throw new Error("that needs more memory than the app can use. Play on: hints begin when fewer pegs are left.");
    }
  };
}

/**
 * Puts a page in a section's frame. The frame is as tall as its page, so that the app scrolls as one.
 * @param {HTMLElement} section
 * @param {string} html
 * @param {Setting} setting
 * @param {{ title: string, solution?: string[], hints?: boolean }} options
 * @returns {Promise<Window>}
 */
export async function showPage(section, html, setting, { title, ...options }) {
  const [frame, holder] = [document.createElement("iframe"), /** @type {HTMLElement} */ (section.querySelector(".frame"))];
  frame.title = title;
  frame.srcdoc = html;
  // Until it has loaded, it holds the old page's room, so that the reader keeps their place.
  frame.style.height = `${holder.offsetHeight}px`;
  holder.replaceChildren(frame);
  await new Promise((resolve) => (frame.onload = resolve));
  const page = /** @type {typeof window & { pegcount: { play: (options: object) => void } }} */ (frame.contentWindow);
  const root = page.document.documentElement;
  root.style.overflowY = "hidden";
  const fit = () => {
    root.style.setProperty("--screen-height", `${document.documentElement.clientHeight}px`);
    frame.style.height = `${Math.ceil(root.getBoundingClientRect().height)}px`;
  };
  page.pegcount.play({ ...options, counter: counterFor(setting) });
  new page.ResizeObserver(() => requestAnimationFrame(fit)).observe(root);
  fit();
  return page;
}
