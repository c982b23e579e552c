// Measures the app in Chromium, against the optimised program: `node tests/browser/app/benchmark.js PROGRAM [OLDER_APP]`.
// Of an older app, such as that of the last release, it measures only the first report.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { launchChromium } from "../browsers.js";
import { reachBoard } from "../steps.js";
import { APP, done, says } from "./steps.js";

const ROUNDS = 3;
const [program = "target/release/pegcount", olderApp] = process.argv.slice(2);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs in the page. It notes when each job began and ended, and the longest task of the page's own thread. */
function takeNotes() {
  window.notes = { longest: 0 };
  const noteTasks = (tasks) => tasks.getEntries().forEach((task) => (window.notes.longest = Math.max(window.notes.longest, task.duration)));
  new PerformanceObserver(noteTasks).observe({ type: "longtask" });
  const noteJob = ({ target }) => {
    if (target.tagName === "MAIN") window.notes[target.ariaBusy === "true" ? "began" : "ended"] = performance.now();
  };
  new MutationObserver((changes) => changes.forEach(noteJob)).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

/** Runs in the page. It notes when the report's answer has been drawn, in the document or in a frame of it. */
function noteFirstReport() {
  window.firstReport = new Promise((resolve) => {
    const look = () => {
      const answer = (document.querySelector("iframe")?.contentDocument ?? document).querySelector(".answer h1");
      if (answer) setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

/** From opening the file, in a new browser. */
async function timeFirstReport(address) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addInitScript(noteFirstReport);
  await page.goto(address);
  const time = await page.evaluate(() => window.firstReport);
  await browser.close();
  return time;
}

/** Runs in the page. It plays a whole win, and times each answer. */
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
  while (!document.querySelector("#job").hidden) await new Promise((resume) => setTimeout(resume));
  return performance.now() - began;
}

function timeNative() {
  const [out, began] = [mkdtempSync(join(tmpdir(), "pegcount-")), performance.now()];
  execFileSync(program, ["report", "--board", "english", "--start", "17", "--finish", "17", "--threads", "1", "--quiet", "--out", out]);
  const time = performance.now() - began;
  rmSync(out, { recursive: true });
  return time;
}

/** Each round has a new browser, which has compiled nothing yet. */
async function round() {
  const [first, older] = [await timeFirstReport(APP), olderApp && (await timeFirstReport(pathToFileURL(olderApp).href))];
  const native = timeNative();
  const browser = await launchChromium();
  const page = await browser.newPage();
  const notes = () => page.evaluate(() => window.notes);
  await page.addInitScript(takeNotes);
  await page.goto(APP);
  await done(page);

  await page.evaluate(() => (window.notes.longest = 0));
  await page.goto(`${APP}#board=english&start=17&finish=17`);
  await page.locator("#job").waitFor();
  await done(page);
  await reachBoard(page);
  const { began, ended, longest } = await notes();
  const table = (await page.evaluate(() => performance.now())) - ended;
  const jumps = await page.locator("#choices").evaluate(timeJumps);

  await page.goto(`${APP}#board=english`);
  await says(page, "#forecast", "This takes");
  await page.locator("#go").click();
  await page.locator("#job").waitFor();
  const cancel = await page.getByRole("button", { name: "Cancel" }).evaluate(timeCancel);
  await browser.close();
  return {
    "first report, ms": first,
    ...(older && { "the older app's, ms": older }),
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
