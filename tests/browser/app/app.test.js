// The app's jobs, from disk and with the network off. The other files' tests are imported, so that all share one browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { pegcount } from "../harness.js";
import { countedHints, open } from "./open.js";
import { choose, done, download, go, hints, pick, press, reachBoard, result, says } from "./steps.js";
import "./figures.js";
import "./faults.js";
import "./firefox.js";

test("it opens on the report of the 15-hole triangle, which fits a phone", () =>
  open("", { viewport: { width: 360, height: 740 } }, async (page) => {
    const report = await result(page);
    assert.match(await report.locator("h1").innerText(), /hardest starts are holes 5, 8 and 9.* 1 time in 579/);
    assert((await report.locator("h1").boundingBox()).y < 740);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const [frame, footer] = await Promise.all([page.locator(".frame iframe").boundingBox(), report.locator("footer").boundingBox()]);
    assert(Math.abs(frame.y + frame.height - footer.y - footer.height) < 2);
  }));

test("a reload brings back the board, the goal, the starts and the start that shows", () =>
  open("", {}, async (page) => {
    await done(page);
    await page.selectOption("#board", "triangle4");
    await says(page, "#stale", "earlier choices");
    await page.selectOption("#goal", "leave");
    await page.selectOption("#which-starts", "chosen");
    await pick(page, "starts", 2, 5);
    await (await go(page)).locator('nav a[href="#start-2"]').click();
    await page.waitForURL(/#board=triangle4&leave=2&start=2,5&show=2$/);
    await page.reload();
    const report = await result(page);
    assert.deepEqual(await report.locator("nav a, nav b, nav p span").allTextContents(), ["triangle4", "leave 2", "2", "5"]);
    assert.equal(await report.locator("h2:visible").innerText(), "Start with hole 2 empty");
    assert.equal(await page.locator("#stale").textContent(), "");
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
    await says(await result(page), ".eyebrow", "on drawing · 4 holes");
    assert.equal(`${(await download(page, page.locator("#save-board"))).bytes}`, "lattice: square\no o o o\n");
  }));

test("the hints are the command line's, from start to start and under each kind of goal", async () => {
  for (const [goal, value] of [["leave", "3"], ["finish", "start"]]) {
    await open(`#board=triangle5&${goal}=${value}`, {}, async (page) => {
      const report = await result(page);
      for (const start of ["1", "4"]) {
        await report.locator(`nav a[href="#start-${start}"]`).click();
        await reachBoard(report);
        assert.deepEqual(await hints(report), countedHints("--start", start, `--${goal}`, value));
      }
      await choose(report, "1>4");
      const later = goal === "finish" ? "4" : value;
      assert.deepEqual(await hints(report), countedHints("--position", "./.x/xxx/xxxx/xxxxx", `--${goal}`, later));
    });
  }
});

test("the English board is played with exact wins", () =>
  open("#board=english&finish=17&start=17", {}, async (page) => {
    const report = await result(page);
    await reachBoard(report);
    assert.equal(await report.locator("#status").innerText(), "40,861,647,040,079,968 wins from here");
    assert.deepEqual(await hints(report), ["15>17", "19>17", "29>17", "5>17"].map((jump) => `${jump} 10215411760019992`));
    await choose(report, "5>17 24>10 19>17");
    await says(report, "#status", "wins from here");
    await choose(report, "10>24");
    await says(report, "#status", "Lost");
    await press(report, "Undo");
    await choose(report, "16>18");
    await says(report, "#status", "399,959,234,798 wins from here");
  }));

test("any position is solved or proved lost, even on a board too large to count", () =>
  open("#board=french&task=position&pegs=", {}, async (page) => {
    await says(page, "#pegs-fault", "Place at least one peg");
    await pick(page, "pegs", 16, 17, 19);
    const board = await go(page);
    assert.equal(await page.locator("#verdict").innerText(), "This position can be won");
    assert.match(await page.locator("#reason").innerText(), /: 16>18, (18>20|19>17)\.$/);
    await reachBoard(board);
    assert.deepEqual(await hints(board), ["16>18 2"]);
    await pick(page, "pegs", 17);
    await go(page);
    assert.equal(await page.locator("#verdict").innerText(), "This position cannot be won");

    await press(page, "Fill");
    await pick(page, "pegs", 1);
    const large = await go(page);
    for (const name of ["Solution", "Forward"]) await press(large, name);
    assert.equal(await large.locator("#line li").count(), 35);
    await says(large, "#advice", "hints begin when fewer pegs are left");
  }));

test("puzzles are the command line's, and can be played and printed", () =>
  open("", {}, async (page) => {
    await done(page);
    await press(page, "Make puzzles");
    await page.fill("#count", "4");
    await page.fill("#most", "7");
    const board = await go(page);
    const { bytes } = await download(page, page.getByRole("link", { name: "Download it" }));
    const rows = pegcount("puzzles", "--count", "4", "--peg-count", "5..7", "--format", "json", "--quiet");
    const solutions = JSON.parse(rows).map(({ solution }) => solution);
    assert.equal(solutions.length, 4);
    const worksheet = page.frameLocator("#worksheet");
    assert.deepEqual(await worksheet.locator(".answers li").allTextContents(), solutions);
    assert.match(`${bytes}`, /<h2>Answers: triangle5/);

    await press(page, "Puzzle 4");
    await says(page, "#puzzle-caption", "Puzzle 4 has");
    await page.locator('iframe[title="Puzzle 4"]').waitFor();
    await says(board, "#status", "legal jump");
    await choose(board, solutions[3]);
    await says(board, "#status", "Won");

    await worksheet.locator("body").evaluate((body) => addEventListener("beforeprint", () => (body.id = "printed")));
    await press(page, "Print the worksheet");
    await worksheet.locator("#printed").waitFor({ state: "attached" });
    await press(page, "Another set");
    await worksheet.locator("body:not(#printed) .answers").waitFor({ state: "attached" });
    assert.notDeepEqual(await worksheet.locator(".answers li").allTextContents(), solutions);
  }));

test("a long count shows its forecast and progress, and can be cancelled", () =>
  open("#board=english", {}, async (page) => {
    await says(page, "#forecast", /This takes about \d+ (seconds|minutes), and [\d.]+ GB/);
    await page.locator("#go").click();
    await page.waitForFunction(() => document.querySelector(".job progress")?.value > 0, null, { timeout: 60_000 });
    await press(page, "Cancel");
    await says(page, "#forecast", "Cancelled");
    assert.equal(await page.locator(".job").count(), 0);
    await page.keyboard.press("Enter");
    await says(page, "#forecast", "This takes about");
    await press(page, "Cancel");
    await page.selectOption("#board", "triangle4");
    await says(await go(page), ".eyebrow", "triangle4");
  }));
