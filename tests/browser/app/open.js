// Opens the app from disk in Chromium, with the network off, and asks the command line what it should show.

import { pegcount, visit } from "../harness.js";
import { APP } from "./steps.js";

/** With `gigabytes`, the device says that it has so much memory, of which the app uses a quarter. */
export function open(address, { gigabytes = 8, app = APP, ...options }, steps) {
  const beforeLoad = `Object.defineProperty(navigator, "deviceMemory", { value: ${gigabytes} })`;
  return visit(app + address, { offline: true, beforeLoad, ...options }, steps);
}

/** What `hints` should find, by the command line. */
export function countedHints(...options) {
  const [header, ...rows] = pegcount("count", "--format", "csv", "--quiet", ...options).trim().split("\n").map((row) => row.split(","));
  const [jump, wins] = ["jump", "wins"].map((name) => header.indexOf(name));
  return rows.filter((row) => row[jump]).map((row) => `${row[jump]} ${row[wins]}`).sort();
}
