// The one owner of the page's address and its history.

const RETRY_MILLISECONDS = 1000;

/** What a page shows never depends on the address being written, since a browser may refuse to write it. */
export class Address {
  /** @type {{ text: string, memo: object, isNewEntry: boolean } | undefined} What the browser has not taken yet. */
  unwritten;
  retry = 0;

  /** @param {() => void} onArrive Called after Back, Forward or a link within the page. */
  constructor(onArrive) {
    addEventListener("popstate", () => {
      this.unwritten = undefined;
      onArrive();
    });
  }

  /** The part after `#`. */
  get text() {
    return location.hash.slice(1);
  }

  /** What was written with this entry of the history. A link that was just followed has none. */
  get memo() {
    return history.state ?? undefined;
  }

  /**
   * @param {string} text
   * @param {{ memo?: object, isNewEntry: boolean }} options
   */
  write(text, { memo = {}, isNewEntry }) {
    this.unwritten = { text, memo, isNewEntry: isNewEntry || (this.unwritten?.isNewEntry ?? false) };
    this.flush();
  }

  /** After about 100 writes in a few seconds, WebKit and Firefox throw for a while, and Chromium ignores the call. */
  flush() {
    clearTimeout(this.retry);
    if (!this.unwritten) return;
    const { text, memo, isNewEntry } = this.unwritten;
    try {
      history[isNewEntry ? "pushState" : "replaceState"](memo, "", `#${text}`);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
    if (this.text === text) this.unwritten = undefined;
    else this.retry = setTimeout(() => this.flush(), RETRY_MILLISECONDS);
  }
}
