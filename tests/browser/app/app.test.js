// The app's jobs, from disk and with the network off. The other files' tests are imported, so that all share one browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { pegcount } from "../harness.js";
import { LONG, choose, outOfView, press, reachBoard, text, texts } from "../steps.js";
import { open } from "./open.js";
import { done, download, go, hints, pick, says } from "./steps.js";
import "./faults.js";
import "./figures.js";
import "./firefox.js";
import "./hints.js";
import "./history.js";
import "./paper.js";
import "./steady.js";

test("it opens on the report of the 15-hole triangle, with the answer in view on a phone", () =>
  open("", { viewport: { width: 360, height: 640 } }, async (page) => {
    assert.match(await text(page, "h1"), /hardest starts are holes 5, 8 and 9.* 1 time in 579/);
    assert.deepEqual(await outOfView(page, "#board-name, #go, h1"), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.equal(await page.locator("iframe, .unscripted:visible").count(), 0);
    await reachBoard(page);
    assert.equal(await text(page, "#status"), "1,550 wins from here");
    assert.deepEqual(page.workers(), []);
  }));

test("with no script it shows that report, and says how to get the rest", () =>
  open("", { javaScriptEnabled: false }, async (page) => {
    assert.match(await text(page, ".unscripted"), /only the report of the 15-hole triangle.* open this file in a web browser/);
    assert(await page.locator("form").isHidden());
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 5 empty"]);
    await page.locator('.map a[href="#start-4"]').click();
    assert.deepEqual(await texts(page, ".start dd:visible"), ["1,149,568", "85,258", "7.42%", "1 in 141"]);
  }));

test("a board can be drawn and counted by keyboard", () =>
  open("", {}, async (page) => {
    await done(page);
    await page.locator("#draw").press("Enter");
    await page.selectOption("#lattice", "square");
    await page.locator("#clear-holes").press("Enter");
    await page.getByRole("checkbox", { name: "Row 1, place 1", exact: true }).focus();
    for (const key of ["ArrowDown", ...Array(4).fill(["ArrowRight", "Space"]).flat(), "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.evaluate(() => document.activeElement.id), "lattice");
    await page.locator("#go").press("Enter");
    await says(page, ".eyebrow", "on drawing · 4 holes");
    assert.equal(`${(await download(page, page.locator("#save-board"))).bytes}`, "lattice: square\no o o o\n");
  }));

test("any position is solved or proved lost", () =>
  open("#board=french&task=position&pegs=", {}, async (page) => {
    await says(page, "#pegs-fault", "Place at least one peg");
    await pick(page, "pegs", 16, 17, 19);
    await go(page);
    assert.equal(await text(page, "h1"), "This position can be won");
    assert.match(await text(page, ".heading p"), /: 16>18, (18>20|19>17)\./);
    await reachBoard(page);
    assert.deepEqual(await hints(page), ["16>18 2"]);
    await pick(page, "pegs", 17);
    await go(page);
    assert.deepEqual(await texts(page, ".heading > *"), ["This position cannot be won", "No peg can jump."]);
  }));

test("Solve begins with the centre empty, where that may be won", () =>
  open("", {}, async (page) => {
    await press(page, "Solve a position");
    for (const [board, empty] of [["english", "17"], ["french", "1"], ["triangle5", "1"], ["triangle4", "2"], ["hoppers13", "7"]]) {
      await page.selectOption("#board-name", board);
      await page.waitForURL(new RegExp(`board=${board}&task=position&pegs=`));
      assert.deepEqual(await texts(page, "#pegs [aria-checked=false]"), [empty], board);
    }
  }));

test("puzzles are the command line's, and each keeps its game", () =>
  open("", {}, async (page) => {
    await press(page, "Make puzzles");
    await page.fill("#count", "4");
    await page.fill("#most", "7");
    await go(page);
    const rows = pegcount("puzzles", "--count", "4", "--peg-count", "5..7", "--format", "json", "--quiet");
    const solutions = JSON.parse(rows).map(({ solution }) => solution);
    assert.equal(solutions.length, 4);
    assert.deepEqual(await texts(page, ".answers li"), solutions);

    await page.getByLabel("Puzzle 4").click();
    await says(page, "#status", "legal jump");
    await choose(page, solutions[3]);
    for (const puzzle of [4, 1, 4]) await page.getByLabel(`Puzzle ${puzzle}`).click();
    assert.match(await text(page, "#status"), /^Won/);
    await page.goBack();
    await says(page, ".puzzle-caption", "Puzzle 1:");
  }));

test("another set has new puzzles while there are any, and its link brings it back", () =>
  open("#board=triangle4&task=puzzles&count=5&fewest=4&most=6", {}, async (page) => {
    const all = pegcount("puzzles", "--board", "triangle4", "--count", "500", "--peg-count", "4..6", "--format", "json", "--quiet");
    const [seen, titles] = [[], new Set()];
    for (let set = 2; ; set++) {
      await done(page);
      seen.push(...(await texts(page, ".answers li")));
      // Each set's sheets have their own code, so that answers cannot be taken for another's.
      assert.equal(titles.add(await text(page, ".worksheet .running-title")).size, set - 1);
      if ((await page.getByRole("button", { name: "Another set" }).count()) === 0) break;
      await press(page, "Another set");
      await page.waitForURL(new RegExp(`set=${set}$`));
    }
    assert(seen.length > 10);
    assert.deepEqual(seen.toSorted(), JSON.parse(all).map(({ solution }) => solution).sort());
    assert.match(await text(page, ".heading"), /no more puzzles/);
    await page.reload();
    await done(page);
    assert.equal((await texts(page, ".answers li")).at(-1), seen.at(-1));
  }));

test("a long count shows its forecast and progress, and can be cancelled", () =>
  open("#board=english", {}, async (page) => {
    await says(page, "#forecast", /This takes about \d+ (seconds|minutes), and [\d.]+ GB/);
    await page.locator("#go").click();
    await page.waitForFunction(() => document.querySelector("#job progress").value > 0, null, LONG);
    await press(page, "Cancel");
    await says(page, "#forecast", "Cancelled");
    assert(await page.locator("#job").isHidden());
    await page.keyboard.press("Enter");
    await press(page, "Cancel");
    await page.selectOption("#board-name", "triangle4");
    await go(page);
    await says(page, ".eyebrow", "triangle4");
  }));
