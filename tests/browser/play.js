// Play, Solution and Search.

import assert from "node:assert/strict";
import { test } from "node:test";

import { pegcount, report, visit } from "./harness.js";
import { manyGames, triangle } from "./pages.js";
import { choose, chooseStart, hole, keys, pegs, play, press, searchToTheEnd } from "./steps.js";
import { reachBoard, skipThrough, text, texts } from "./steps.js";

test("a game can be played to a win, undone and redone", () =>
  visit(triangle, { reducedMotion: "no-preference" }, async (page) => {
    await chooseStart(page, 1);
    assert.deepEqual(await texts(page, "#choices button"), ["4>1 14,880 wins", "6>1 14,880 wins"]);
    await play(page, "4>1 6>4 1>6");
    assert.equal(await text(page, "#status"), "1,402 wins from here");
    await skipThrough(page, "7>2 10>3 12>5 13>6 2>9 3>10 15>6 6>13 14>12");
    await play(page, "11>13");
    assert.equal(await text(page, "#status"), "Won: one peg is left");
    assert.equal(await pegs(page), "13");
    await press(page, "Undo");
    assert.equal(await pegs(page), "11 12");
    await press(page, "Redo");
    assert.equal(await pegs(page), "13");
  }));

test("a red dot marks a losing jump, and the position after it", () =>
  visit(`${triangle}#start-1`, {}, async (page) => {
    const dot = () => page.locator("#dot").evaluate((it) => getComputedStyle(it, "::before").backgroundColor);
    await skipThrough(page, "4>1 6>4 1>6 7>2 10>3 12>5 13>6 2>9 3>10 15>6");
    assert.equal(await dot(), "rgba(0, 0, 0, 0)");
    await play(page, "6>13");
    await hole(page, 13).click();
    assert.equal(await hole(page, 15).getAttribute("aria-label"), "Hole 15, empty, 0 wins");
    assert(await hole(page, 15).locator(".lost").isVisible());
    await hole(page, 15).click();
    assert.equal(await text(page, "#status"), "Lost: no win from these 2 pegs");
    assert.equal(await dot(), "rgb(214, 32, 43)");
  }));

test("a solution can be stepped forward and back", () =>
  visit(triangle, {}, async (page) => {
    const start = await pegs(page);
    await press(page, "Solution");
    await page.locator("#line li").first().waitFor();
    await page.getByRole("button", { name: "Forward" }).click({ clickCount: 13 });
    assert.equal(await pegs(page), "13");
    await page.getByRole("button", { name: "Back" }).click({ clickCount: 13 });
    assert.equal(await pegs(page), start);
  }));

test("the search can be stepped, watched and paused", () =>
  visit(triangle, {}, async (page) => {
    await press(page, "Search");
    await press(page, "Step");
    await press(page, "Step");
    assert.equal(await text(page, "#status"), "Step 2: jump 3>8");
    await page.selectOption("#speed", "3");
    await press(page, "Watch");
    await page.locator("#line li:not(.spare)").nth(3).waitFor();
    await press(page, "Pause");
    const paused = await text(page, "#status");
    await page.waitForTimeout(500);
    assert.equal(await text(page, "#status"), paused);
  }));

test("a start that cannot be won says so in every mode", () =>
  visit(`${report("--board", "triangle4", "--totals")}#start-1`, {}, async (page) => {
    await reachBoard(page);
    assert.equal(await text(page, "#status"), "Lost: no win from these 9 pegs");
    await press(page, "Solution");
    assert.match(await text(page, "#advice"), /no solution/);
    await searchToTheEnd(page);
    assert.match(await text(page, "#status"), /: no solution$/);
  }));

test("wins past 2^53 are exact", () =>
  visit(manyGames, {}, async (page) => {
    await reachBoard(page);
    assert.equal(await text(page, "#status"), "339,293,082,810,329,971 wins from here");
  }));

test("a press that plays nothing says why, and the peg stays in hand", () =>
  visit(`${triangle}#start-1`, {}, async (page) => {
    const advice = async (number) => {
      await hole(page, number).click();
      return text(page, "#advice");
    };
    assert.equal(await advice(2), "Peg 2 has no legal jump. Choose a ringed peg.");
    assert.equal(await advice(1), "Hole 1 is empty. Choose a ringed peg.");
    await advice(6);
    assert.equal(await advice(2), "Peg 6 cannot go to hole 2: no jump of this board leads there from hole 6.");
    assert.equal(await advice(15), "Peg 6 cannot go to hole 15: that hole is not empty.");
    await advice(1);
    assert.deepEqual(await texts(page, "#line li"), ["6>1"]);
    await play(page, "4>6 1");
    assert.equal(await advice(6), "Peg 1 cannot go to hole 6: hole 3 has no peg to jump over.");
  }));

test("a lost game says how far to undo", () =>
  visit(`${triangle}#start-2`, {}, async (page) => {
    await choose(page, "9>2");
    assert.equal(await text(page, "#advice"), "Press Undo once, and you can still win.");
    await page.locator("#choices button").first().click();
    assert.equal(await text(page, "#advice"), "Press Undo 2 times, and you can still win.");
  }));

test("a game is kept through other modes and other starts, until Restart", () =>
  visit(`${triangle}#start-1`, {}, async (page) => {
    await play(page, "4>1 6>4");
    await press(page, "Solution");
    await press(page, "Play");
    assert.deepEqual(await texts(page, "#line li"), ["4>1", "6>4"]);
    await page.locator('nav a[href="#start-5"]').click();
    assert.deepEqual(await texts(page, "#line li"), []);
    await page.goBack();
    await page.locator("#start-1 #play").waitFor();
    assert.deepEqual(await texts(page, "#line li"), ["4>1", "6>4"]);
    await press(page, "Restart");
    assert.deepEqual(await texts(page, "#line li"), []);
  }));

test("a double click plays one jump, or takes up one peg, but undoes two", () =>
  visit(`${triangle}#start-1`, {}, async (page) => {
    // A busy machine would part the two clicks of the pointer, so they are sent in one go.
    const doubleClick = (list) => [1, 2].forEach((detail) => list.querySelector("button").dispatchEvent(new MouseEvent("click", { detail })));
    await page.locator("#choices").evaluate(doubleClick);
    assert.deepEqual(await texts(page, "#line li"), ["4>1"]);
    await hole(page, 6).dblclick();
    await hole(page, 4).dblclick();
    assert.deepEqual(await texts(page, "#line li"), ["4>1", "6>4"]);
    await page.locator("#back").dblclick();
    assert.deepEqual(await texts(page, "#line .ahead"), ["4>1", "6>4"]);
  }));

test("five presses of one jump button, a quarter of a second apart, play five jumps", () =>
  visit(`${triangle}#start-1`, {}, async (page) => {
    await page.locator("#choices button").first().hover({ position: { x: 20, y: 20 } });
    for (let clickCount = 1; clickCount <= 5; clickCount++) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.waitForTimeout(250);
    }
    assert.equal((await texts(page, "#line li")).length, 5);
  }));

test("the keyboard chooses a start and plays", () =>
  visit(triangle, {}, async (page) => {
    const focus = () => text(page, ":focus");
    await keys(page, "Tab", "Tab", "Enter");
    await page.locator("#start-1 #play").waitFor();
    const stops = [];
    for (let stop = 0; stop < 6; stop++) stops.push(await keys(page, "Tab").then(focus));
    assert.deepEqual(stops, ["Play", "Solution", "Search", "4", "6", "Undo"]);
    await keys(page, "Shift+Tab", "Enter");
    assert.deepEqual(await texts(page, ".hole[aria-pressed=true]"), ["6"]);
    await keys(page, "Escape");
    assert.deepEqual(await texts(page, ".hole[aria-pressed=true]"), []);
    const path = [];
    for (const key of ["Left", "Down", "Up", "Left"]) path.push(await keys(page, `Arrow${key}`).then(focus));
    assert.deepEqual(path, ["5", "9", "5", "4"]);
    await keys(page, "Space", "ArrowUp", "ArrowUp", "Enter");
    assert.deepEqual(await texts(page, "#line li"), ["4>1"]);
  }));

test("Enter after the winning jump undoes nothing", () =>
  visit(`${triangle}#start-1`, {}, async (page) => {
    await skipThrough(page, "4>1 6>4 1>6 7>2 10>3 12>5 13>6 2>9 3>10 15>6 6>13 14>12");
    await page.locator("#choices button", { hasText: "11>13" }).focus();
    await keys(page, "Enter", "Enter");
    assert.equal(await text(page, "#status"), "Won: one peg is left");
  }));

test("the first stop of Tab leads to the board, and keeps the start", () =>
  visit(triangle, {}, async (page) => {
    await keys(page, "Tab", "Enter");
    assert.equal(await text(page, "#start-5 :focus"), "Play");
  }));

test("the arrow keys reach every hole of a board with staggered rows", () =>
  visit(report("--board", "hoppers13", "--totals"), {}, async (page) => {
    const walk = async (key, presses) => {
      const path = [];
      await hole(page, 1).focus();
      while (path.length < presses) path.push(await keys(page, key).then(() => page.locator(":focus").textContent()));
      return path.join(" ");
    };
    assert.equal(await walk("ArrowRight", 13), "2 3 4 5 6 7 8 9 10 11 12 13 13");
    assert.equal(await walk("ArrowDown", 5), "4 7 10 13 13");
  }));

test("a quick tap on the peg that has just landed takes it up for the next jump", () =>
  visit(`${triangle}#start-1`, { reducedMotion: "no-preference" }, async (page) => {
    await skipThrough(page, "4>1 6>4 1>6 7>2 10>3 12>5 13>6 2>9 3>10");
    await hole(page, 15).click();
    await hole(page, 6).dblclick();
    await hole(page, 13).click();
    assert.deepEqual((await texts(page, "#line li")).slice(-2), ["15>6", "6>13"]);
  }));

test("with the hints off, nothing tells a losing jump from a winning one", () =>
  visit(`${triangle}#start-2`, {}, async (page) => {
    await page.getByLabel("Hints").uncheck();
    await hole(page, 9).click();
    assert.equal(await hole(page, 2).getAttribute("aria-label"), "Hole 2, empty");
    assert.equal(await page.locator("#play .mark, .first-jumps:visible").count(), 0);
    await hole(page, 2).click();
    assert.doesNotMatch(await text(page, "#play"), /win|won|lost/i);
    assert.equal(await text(page, "#status"), "13 pegs, 2 legal jumps");
    await page.getByLabel("Hints").check();
    assert.equal(await text(page, "#status"), "Lost: no win from these 13 pegs");
  }));

test("each step of the search is named a jump or a retreat, as in the program's trace", () =>
  visit(`${triangle}#start-5`, {}, async (page) => {
    await press(page, "Search");
    const trace = pegcount("solve", "--start", "5", "--trace", "--format", "csv", "--quiet").split("\n").slice(1, 41);
    const expected = trace.map((row, index) => `Step ${index + 1}: ${row.match(/jump|retreat/)} ${row.match(/\d+>\d+/)}`);
    assert(expected.some((step) => step.includes("retreat")));
    const stepThrough = (button, steps) =>
      steps.map(() => {
        button.click();
        return document.getElementById("status").textContent;
      });
    assert.deepEqual(await page.locator("#forward").evaluate(stepThrough, expected), expected);
  }));
