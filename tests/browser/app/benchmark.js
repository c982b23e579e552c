// Measures the app in Chromium, against the optimised program: `node tests/browser/app/benchmark.js PROGRAM`.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";

import { launchChromium } from "../browsers.js";
import { APP, done, reachBoard, result, says } from "./steps.js";

const ROUNDS = 3;
const program = process.argv[2] ?? "target/release/pegcount";
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs in the page. It notes when each job began and ended, and the longest task of the page's own thread. */
function takeNotes() {
  window.notes = { longest: 0 };
  const noteTasks = (tasks) => tasks.getEntries().forEach((task) => (window.notes.longest = Math.max(window.notes.longest, task.duration)));
  new PerformanceObserver(noteTasks).observe({ type: "longtask" });
  new MutationObserver(([{ target }]) => {
    if (target.tagName === "MAIN") window.notes[target.ariaBusy === "true" ? "began" : "ended"] = performance.now();
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

/** Runs in the report's frame. It plays a whole win, and times each answer. */
async function timeJumps(choices) {
  const times = [];
  for (let mark; (mark = choices.querySelector(".winnable")); ) {
    const began = performance.now();
    mark.parentElement.click();
    while (document.querySelector("[aria-busy=true]")) await new Promise((resume) => setTimeout(resume));
    times.push(performance.now() - began);
  }
  return times;
}

/** Runs in the page. */
async function timeCancel(button) {
  const began = performance.now();
  button.click();
  while (document.querySelector(".job")) await new Promise((resume) => setTimeout(resume));
  return performance.now() - began;
}

function timeNative() {
  const [out, began] = [mkdtempSync(join(tmpdir(), "pegcount-")), performance.now()];
  execFileSync(program, ["report", "--board", "english", "--start", "17", "--threads", "1", "--quiet", "--out", out]);
  const time = performance.now() - began;
  rmSync(out, { recursive: true });
  return time;
}

/** Each round has a new browser, which has compiled nothing yet. */
async function round() {
  const native = timeNative();
  const browser = await launchChromium();
  const page = await browser.newPage();
  const notes = () => page.evaluate(() => window.notes);
  await page.addInitScript(takeNotes);
  await page.goto(APP);
  await done(page);
  const first = (await notes()).ended;

  await page.evaluate(() => (window.notes.longest = 0));
  await page.goto(`${APP}#board=english&start=17`);
  await page.locator(".job").waitFor();
  const report = await result(page);
  await reachBoard(report);
  const { began, ended, longest } = await notes();
  const table = (await page.evaluate(() => performance.now())) - ended;
  const jumps = await report.locator("#choices").evaluate(timeJumps);

  await page.goto(`${APP}#board=english`);
  await says(page, "#forecast", "This takes");
  await page.locator("#go").click();
  const cancel = await page.getByRole("button", { name: "Cancel" }).evaluate(timeCancel);
  await browser.close();
  return {
    "first report, ms": first,
    "English centre, ms": ended - began,
    "the program on one thread, ms": native,
    ratio: (ended - began) / native,
    "table of hints after it, ms": table,
    [`median of ${jumps.length} jumps, ms`]: median(jumps),
    "slowest jump, ms": Math.max(...jumps),
    "longest task on the page meanwhile, ms (0 if under 50)": longest,
    "Cancel, ms": cancel,
  };
}

const rounds = [];
while (rounds.length < ROUNDS) rounds.push(await round());
console.log(`file: ${statSync(new URL(APP)).size} bytes\nload: ${loadavg()[0].toFixed(1)}`);
for (const name of Object.keys(rounds[0])) {
  const values = rounds.map((it) => it[name]);
  console.log(`${name}: ${median(values).toFixed(1)} (${values.map((it) => it.toFixed(1)).join(", ")})`);
}
