// Notices that the page died at work. A phone reloads a page that runs out of memory, which would run its link again.

const KEY = "pegcount is at work";

/**
 * A browser may forbid storage. Then the app works as before, and only cannot tell.
 * @param {(storage: Storage) => boolean | void} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage) ?? false;
  } catch {
    return false;
  }
}

/** Whether this tab's last page was still at work when it ended, and was not closed or reloaded in the ordinary way. */
export const DIED_AT_WORK = withStorage((storage) => storage.getItem(KEY) !== null);

/** @type {Set<object>} */
const busy = new Set();

/**
 * @param {object} worker
 * @param {boolean} isBusy
 */
export function noteWork(worker, isBusy) {
  if (isBusy) busy.add(worker);
  else busy.delete(worker);
  withStorage((storage) => (busy.size > 0 ? storage.setItem(KEY, "") : storage.removeItem(KEY)));
}

const forget = () => withStorage((storage) => storage.removeItem(KEY));
addEventListener("pagehide", forget);
forget();
