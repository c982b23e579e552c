// When the wins are counted, and by whom: the page's own counter, or that of a host that shows the page in a frame.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, visit } from "./harness.js";
import { choose, pegs, press, reachBoard, row64, text, texts, triangle, triangle6 } from "./steps.js";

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

test("in a frame, links choose a start, and the host can set up a position", () =>
  hosted(triangle, async (frame) => {
    await frame.locator('.map a[href="#start-4"]').click();
    await frame.locator("#start-4 #play").waitFor();
    await frame.evaluate(() => window.pegcount.play({ position: 0b110n << 9n }));
    await reachBoard(frame);
    assert.equal(await pegs(frame), "11 12");
    assert.deepEqual(await texts(frame, "#choices button"), ["11>13 1 win"]);
    assert.match(await text(frame, "#key"), /position that was set up/);
    await assert.rejects(frame.evaluate(() => window.pegcount.play({ position: 1n << 15n })), /none past hole 15/);
    await frame.locator('nav a[href="#start-1"]').click();
    assert.equal(await text(frame, "#status"), "29,760 wins from here");
  }));

test("a host's counter makes 64 holes playable, and may be late or fail", () =>
  hosted(row64, async (frame) => {
    await frame.evaluate(() => {
      window.questions = [];
      const counter = (position) => new Promise((resolve, reject) => window.questions.push({ position, resolve, reject }));
      window.pegcount.play({ counter, position: 0b1101n << 60n });
    });
    const question = (index) => frame.waitForFunction((at) => window.questions[at], index);
    assert(await frame.locator("#no-counter").isHidden());
    await question(0);
    assert.equal(await frame.locator("#status").innerText(), "3 pegs, 1 legal jump");
    await choose(frame, "64>62");
    await (await question(0)).evaluate(({ resolve }) => resolve([{ from: 63, over: 62, to: 61, games: 2n, wins: 2n }]));
    assert.equal(await (await question(1)).evaluate(({ position }) => position), 0b11n << 60n);
    assert.equal(await frame.locator("#status").innerText(), "2 pegs, 2 legal jumps");
    await (await question(1)).evaluate(({ reject }) => reject(new Error("out of memory")));
    assert.equal(await text(frame, "#advice"), "The wins could not be counted: out of memory");
    await press(frame, "Undo");
    assert.deepEqual(await texts(frame, "#choices button"), ["64>62 2 wins"]);
  }));
