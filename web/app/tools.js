// What can be done with the result that shows: download it, print it, and copy its link.

import { button, byId } from "./page.js";
/** @import { Download } from "./results.js" */

const REMARK_MILLISECONDS = 3000;

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function save(name, contents) {
  // With no type, a browser may take a file for text and add .txt to its name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read the file only once the user has said where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

export class Tools {
  menu = /** @type {HTMLDetailsElement} */ (byId("downloads"));

  /**
   * @param {() => string} link Gives the address of what shows, after `#`.
   * @param {(error: unknown) => void} onFailure
   */
  constructor(link, onFailure) {
    this.onFailure = onFailure;
    byId("print").onclick = () => print();
    byId("copy-link").onclick = () => this.copy(new URL(`#${link()}`, location.href).href);
    addEventListener("click", (event) => (this.menu.open &&= event.composedPath().includes(this.menu)));
    this.menu.onkeydown = ({ key }) => key !== "Escape" || this.closeMenu();
  }

  /** @param {Download[] | undefined} downloads Nothing if no result shows. */
  show(downloads) {
    byId("tools").hidden = !downloads;
    this.menu.hidden = !downloads?.length;
    const item = (/** @type {Download} */ { label, name, contents }) => {
      const download = () => {
        this.closeMenu();
        contents?.().then((it) => save(name, it), this.onFailure);
      };
      return Object.assign(button(contents ? label : `${label}: too large for this browser`, download), { disabled: !contents });
    };
    byId("download-list").replaceChildren(...(downloads ?? []).map(item));
  }

  closeMenu() {
    this.menu.open = false;
    this.menu.querySelector("summary")?.focus({ preventScroll: true });
  }

  /** @param {string} address */
  async copy(address) {
    try {
      await navigator.clipboard.writeText(address);
    } catch {
      return void prompt("This browser does not let the app copy. Copy the link from here:", address);
    }
    byId("copied").textContent = "Copied";
    setTimeout(() => byId("copied").replaceChildren(), REMARK_MILLISECONDS);
  }
}
