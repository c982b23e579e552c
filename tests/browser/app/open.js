// Opens the app from disk in Chromium, with the network off.

import { visit } from "../harness.js";
import { APP } from "./steps.js";

/** With `gigabytes`, the device says that it has so much memory, of which the app uses a quarter. */
export function open(address, { gigabytes = 8, app = APP, ...options }, steps) {
  const beforeLoad = `Object.defineProperty(navigator, "deviceMemory", { value: ${gigabytes} })`;
  return visit(app + address, { offline: true, beforeLoad, ...options }, steps);
}
