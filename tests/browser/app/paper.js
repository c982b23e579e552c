// The browser's own Print gives the report, the position or the worksheet.

import assert from "node:assert/strict";
import { test } from "node:test";

import { report, visit } from "../harness.js";
import { sheetsOf, squeezed } from "../pdf.js";
import { press } from "../steps.js";
import { open } from "./open.js";
import { done, downloadResult } from "./steps.js";

const printed = async (page) => sheetsOf(await page.pdf({ format: "A4" })).map(squeezed);

for (const [address, options, fragment, hasBoard] of [
  ["", [], "", true],
  ["#board=hexagon19&leave=2&show=5", ["--board", "hexagon19", "--leave", "2"], "#start-5", true],
  ["#board=square5&start=8", ["--board", "square5", "--start", "8"], "", false],
]) {
  test(`the print of "${address}" has the text of the print of report.html, sheet for sheet`, () =>
    open(address, { viewport: { width: 360, height: 640 }, colorScheme: "dark" }, async (page) => {
      await done(page);
      const sheets = await printed(page);
      await visit(report("--files", "csv", ...options) + fragment, {}, async (own) => assert.deepEqual(sheets, await printed(own)));
      for (const sheet of sheets) assert(sheet.includes(squeezed(await page.title())));
      assert.equal(/winsfromhere.*\d>\d+[\d,]+wins/.test(sheets.join("")), hasBoard);
    }));
}

test("the Print button's own print has the wins of a board that nobody has come to", () =>
  open("", {}, async (page) => {
    const printedJumps = (button) => {
      let jumps;
      addEventListener("beforeprint", () => (jumps = document.querySelector("#choices").textContent));
      window.print = () => dispatchEvent(new Event("beforeprint"));
      button.click();
      return jumps;
    };
    assert.equal(await page.locator("#print").evaluate(printedJumps), "12>5 775 wins14>5 775 wins");
  }));

test("a position prints on one sheet, with its name, its verdict and its wins", () =>
  open("#task=position&pegs=1,2,5,9,14", {}, async (page) => {
    await done(page);
    const [sheet, ...others] = await printed(page);
    assert.deepEqual(others, []);
    for (const part of ["Peg solitaire on triangle5, goal: one peg", "This position can be won", "from here"]) assert(sheet.includes(squeezed(part)), part);
    assert.doesNotMatch(sheet, /Copylink|Undo|licence/);
  }));

test("puzzles print as their worksheet, which a pupil can fill in", () =>
  open("#board=english&task=puzzles&most=8", {}, async (page) => {
    await done(page);
    const sheets = await printed(page);
    for (const sheet of sheets) assert(sheet.includes(squeezed("Peg solitaire puzzles: english")));
    for (const part of ["Name", "never diagonally", "grade 1 more than 1 time in 5"]) assert(sheets[0].includes(squeezed(part)), part);
    assert.deepEqual(sheets.map((sheet) => sheet.includes("Answers")), sheets.map((_, index) => index === sheets.length - 1));
    assert.doesNotMatch(sheets.join(""), /Undo|Anotherset/);

    const { name, bytes } = await downloadResult(page, "Worksheet");
    assert.equal(name, "english-one-peg-puzzles.html");
    await page.evaluate(() => addEventListener("beforeprint", () => (document.body.id = "printed")));
    await press(page, "Print the worksheet");
    await page.locator("#printed").waitFor();

    await page.emulateMedia({ media: "print" });
    const measure = (card) => {
      const [number, blanks] = [card.querySelector("text"), card.querySelectorAll(".blank")];
      const points = 0.75 * parseFloat(getComputedStyle(number).fontSize) * number.getScreenCTM().a;
      const millimetres = (blanks[0].offsetHeight * 25.4) / 96;
      return { isLegible: points >= 9.5, hasRoom: millimetres >= 6.5, spare: card.querySelectorAll(".filled").length - blanks.length };
    };
    for (const card of await page.locator(".worksheet figure").all()) {
      assert.deepEqual(await card.evaluate(measure), { isLegible: true, hasRoom: true, spare: 1 });
    }
    await visit(`data:text/html;base64,${bytes.toString("base64")}`, {}, async (own) => assert.deepEqual(await printed(own), sheets));
  }));

test("a worksheet states a board's own jumps", () =>
  open("#board=odd&drawing=lattice:+triangular/remove-jump:+1+2+4/o/o+o/o+o+o/o+o+o+o&task=puzzles&fewest=3&most=6", {}, async (page) => {
    await done(page);
    assert.match(await page.locator(".worksheet").textContent(), /slanting line.* not allowed: 1 over 2 to 4\./);
  }));
