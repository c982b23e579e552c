// The bar that shows under the verdict while the wins are counted.

import { partOf } from "./view.js";

/** A wait that is shorter than this shows no bar. */
export const PATIENCE_MILLISECONDS = 200;

/**
 * @param {HTMLElement} bar A progress element.
 * @param {number | undefined} share Where the share that is done is not known, the bar only shows that work goes on.
 */
export function showProgress(bar, share) {
  if (share === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", `${share}`);
}

export class WaitBar {
  patience = 0;

  /**
   * @param {HTMLElement} verdict
   * @param {() => void} onCancel
   */
  constructor(verdict, onCancel) {
    this.verdict = verdict;
    this.row = partOf(verdict, "#wait");
    this.bar = partOf(verdict, "progress");
    partOf(verdict, "button").onclick = onCancel;
  }

  /** A bar that already shows stays, so that it does not blink at each jump. */
  begin() {
    clearTimeout(this.patience);
    this.patience = setTimeout(() => (this.row.hidden = false), PATIENCE_MILLISECONDS);
    this.verdict.ariaBusy = "true";
  }

  /** @param {number | undefined} share */
  advance(share) {
    showProgress(this.bar, share);
  }

  end() {
    clearTimeout(this.patience);
    this.row.hidden = true;
    this.verdict.ariaBusy = "false";
    this.advance(undefined);
  }
}
