// When the wins are counted, and by whom: the page's own counter, or that of a host that shows the page in a frame.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, visit } from "./harness.js";
import { choose, pegs, press, row64, text, texts, triangle, triangle6 } from "./steps.js";

/** Shows a report in a frame, and runs the steps on that frame. */
function hosted(address, steps) {
  const source = readFileSync(new URL(address), "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const host = join(folder, "host.html");
  writeFileSync(host, `<!doctype html><meta charset="utf-8"><iframe width="1200" height="680" srcdoc="${source}"></iframe>`);
  return visit(pathToFileURL(host).href, {}, (page) => steps(page.frames()[1]));
}

test("the 21-hole triangle is counted only when the reader reaches it, and a little at a time", () =>
  visit(triangle6, {}, async (page) => {
    assert.equal(await page.locator("#report[aria-busy]").count(), 0);
    const framesWhileCounting = async (button) => {
      button.click();
      let frames = 0;
      for (; document.querySelector("[aria-busy=true]"); frames++) await new Promise(requestAnimationFrame);
      return frames;
    };
    assert((await page.locator("#mode-play").evaluate(framesWhileCounting)) > 1);
    const [, wins] = await texts(page, "main dd:visible");
    assert.equal(await text(page, "#status"), `${wins} wins from here`);
  }));

test("in a frame, links choose a start, and the host can give a solution and hide the hints", () =>
  hosted(triangle, async (frame) => {
    await frame.locator('.map a[href="#start-4"]').click();
    await frame.locator("#start-4 #play").waitFor();
    const counter = () => Promise.reject(new Error("no count"));
    await frame.evaluate(`pegcount.play({ counter: ${counter}, solution: ["13>4", "15>13"], hints: false })`);
    assert.equal(await text(frame, "#status"), "14 pegs, 4 legal jumps");
    for (const name of ["Solution", "Forward", "Restart", "Forward"]) await press(frame, name);
    assert.deepEqual(await texts(frame, "#line li"), ["13>4", "15>13"]);
    assert.equal(await pegs(frame), "1 2 3 4 5 6 7 9 10 11 12 14 15");
  }));

test("a host's counter makes 64 holes playable, and may be late or fail", () =>
  hosted(row64, async (frame) => {
    await frame.evaluate(() => {
      window.questions = [];
      const counter = (position, _, start) =>
        new Promise((resolve, reject) => window.questions.push({ position, start, resolve, reject }));
      location.hash = "#start-62";
      window.pegcount.play({ counter });
    });
    const question = (index) => frame.waitForFunction((at) => window.questions[at], index);
    assert(await frame.locator("#no-counter").isHidden());
    await frame.locator("#play").scrollIntoViewIfNeeded();
    await question(0);
    assert.equal(await frame.locator("#status").innerText(), "63 pegs, 2 legal jumps");
    await choose(frame, "64>62");
    const answer = [{ from: 59, over: 60, to: 61, wins: 1n }, { from: 63, over: 62, to: 61, wins: 2n }];
    await (await question(0)).evaluate(({ resolve }, it) => resolve(it), answer);
    const asked = await (await question(1)).evaluate(({ position, start }) => [position, start]);
    assert.deepEqual(asked, [2n ** 62n - 1n, 2n ** 64n - 1n - 2n ** 61n]);
    assert.equal(await frame.locator("#status").innerText(), "62 pegs, 1 legal jump");
    await (await question(1)).evaluate(({ reject }) => reject(new Error("out of memory")));
    assert.equal(await text(frame, "#advice"), "The wins could not be counted: out of memory");
    await press(frame, "Undo");
    assert.deepEqual(await texts(frame, "#choices button"), ["60>62 1 win", "64>62 2 wins"]);
  }));
