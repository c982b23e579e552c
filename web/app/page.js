// The parts of the app's own page.

import { partOf } from "../../templates/report/script/view.js";

/** @param {string} id */
export function byId(id) {
  return partOf(document, `#${id}`);
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
export function button(textContent, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent, onclick });
}

/** @param {string} markup One element, written by the library, which has escaped any name in it. */
export function parsed(markup) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: markup });
  return document.adoptNode(/** @type {HTMLElement} */ (content.firstElementChild));
}
