// Writes a report with the program, and opens its page from disk in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { launchChromium } from "./browsers.js";

const program = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "pegcount");
const browser = await launchChromium();
export const folder = mkdtempSync(join(tmpdir(), "pegcount-"));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs the program, and returns what it printed. */
export function pegcount(...args) {
  return execFileSync(program, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Writes a page and a heat map, and returns the address of the page. */
export function report(...args) {
  const out = mkdtempSync(join(folder, "report-"));
  pegcount("report", "--files", "html,svg", "--out", out, ...args);
  return pathToFileURL(join(out, "report.html")).href;
}

/** Opens a page for some steps, and fails on any console message, script error or further request. */
export async function visit(address, { beforeLoad, ...options }, steps) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(30_000);
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    const isOwn = (url) => url === address.split("#")[0] || url.startsWith("blob:");
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    if (beforeLoad) await page.addInitScript(beforeLoad);
    await page.goto(address);
    await steps(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}
