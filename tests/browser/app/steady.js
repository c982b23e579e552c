// A game never moves under the player, and a result is in view.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, hole, outOfView, press, texts, top } from "../steps.js";
import { open } from "./open.js";
import { done, go } from "./steps.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const ENGLISH = "#board=english&task=position&pegs=4,7,8,9,10,11,14,15,16,17,18,19,21,24,25,28,29,31,32,33";

/** Runs in the page. It plays the first jump until none is left, and gives each box that the board and Undo had. */
async function boxesThroughGame(atEnd) {
  const boxes = new Set();
  const note = async () => {
    do {
      await new Promise(requestAnimationFrame);
      boxes.add(JSON.stringify(["#board", "#back"].map((part) => document.querySelector(part).getBoundingClientRect())));
    } while (document.querySelector("#verdict[aria-busy=true]"));
  };
  document.querySelector("#restart").click();
  if (atEnd) scrollTo(0, document.body.scrollHeight);
  else document.querySelector("#play").scrollIntoView();
  let jumps = 0;
  for (await note(); document.querySelector("#choices button"); await note(), jumps++) document.querySelector("#choices button").click();
  return { boxes: boxes.size, hasPlayed: jumps > 1 };
}

for (const [name, address] of [["a report", ""], ["a position", ENGLISH], ["a puzzle", "#task=puzzles&fewest=9"]]) {
  test(`the board of ${name} has one box through a whole game, on screens of 320 to 900 pixels either way up`, () =>
    open(address, {}, async (page) => {
      await done(page);
      for (const [short, long] of [[320, 568], [360, 640], [390, 844], [600, 900], [900, 1200]]) {
        for (const [width, height] of [[short, long], [long, short]]) {
          await page.setViewportSize({ width, height });
          await drawn(page);
          // The end of the page is where a shorter list of jumps would make it scroll.
          assert.deepEqual(await page.evaluate(boxesThroughGame, width === short && address !== ""), { boxes: 1, hasPlayed: true }, `${width} by ${height}`);
        }
      }
    }));
}

test("quick taps at fixed places play two jumps", () =>
  open("#board=triangle5&task=position&pegs=1,2,5,9,14", PHONE, async (page) => {
    await done(page);
    await page.locator("#board").evaluate((it) => it.scrollIntoView({ block: "end" }));
    const boxes = await Promise.all([1, 4, 4, 6].map((number) => hole(page, number).boundingBox()));
    for (const { x, y, width, height } of boxes) await page.touchscreen.tap(x + width / 2, y + height / 2);
    assert.deepEqual(await texts(page, "#line li"), ["1>4", "4>6"]);
  }));

test("the bar of starts sticks, and keeps the reader's place", () =>
  open("#board=square4", PHONE, async (page) => {
    const POSITIONS = "[data-part=positions]:visible";
    await page.locator(POSITIONS).evaluate((it) => it.scrollIntoView());
    const before = await top(page, POSITIONS);
    assert.equal(await top(page, "nav"), 0);
    await page.locator("nav").getByText("3", { exact: true }).click();
    assert(Math.abs((await top(page, POSITIONS)) - before) <= 1);
  }));

test("each result is in view on a phone, either way up", async () => {
  for (const viewport of [PHONE.viewport, { width: 844, height: 390 }]) {
    await open("", { viewport }, async (page) => {
      await page.selectOption("#board-name", "square4");
      for (const [task, result] of [["Count games", "h1"], ["Solve a position", "h1"], ["Make puzzles", "#board, #status, #back"]]) {
        await press(page, task);
        await go(page);
        assert.deepEqual(await outOfView(page, result), [], `${task}, ${viewport.width} wide`);
      }
    });
  }
});

test("the pegs to place hold still when the result below them goes", () =>
  open("#task=position&pegs=1,2", PHONE, async (page) => {
    await done(page);
    await page.locator("#pegs").evaluate((it) => it.scrollIntoView());
    const before = await top(page, "#pegs");
    await page.locator("#pegs").getByLabel("Hole 5").tap();
    await drawn(page);
    assert.equal(await top(page, "#pegs"), before);
  }));
