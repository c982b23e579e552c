// One pass through the app in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";

import { launchFirefox } from "../browsers.js";
import { poppler, sheetsOf, squeezed } from "../pdf.js";
import { choose, press, reachBoard, text } from "../steps.js";
import { APP, done, go } from "./steps.js";

/** How much of a PDF is not white, from 0 to 1. */
function inkOf(pdf) {
  const greys = poppler("pdftoppm", ["-r", "30", "-gray"], pdf);
  return greys.filter((grey) => grey < 128).length / greys.length;
}

test("Firefox counts, plays and prints", async () => {
  const browser = await launchFirefox();
  try {
    const page = await browser.newPage();
    const printedAs = async (title, ...parts) => {
      // Playwright sends Firefox inches, which it takes for centimetres. This is A4.
      const pdf = await page.pdf({ width: "21in", height: "29.7in" });
      const sheets = sheetsOf(pdf).map(squeezed);
      for (const sheet of sheets) assert(sheet.includes(squeezed(title)) && sheet.length > 200, sheet);
      for (const part of parts) assert(sheets.join("").includes(squeezed(part)), part);
      assert(inkOf(pdf) > 0.01, "its pictures are missing");
    };
    await page.goto(`${APP}#finish=start&show=1`);
    await done(page);
    await printedAs("Peg solitaire on triangle5, goal: one peg in the starting hole", "6,816 wins from here", "The worst dead ends");
    await choose(page, "4>1");
    assert.equal(await text(page, "#status"), "3,408 wins from here");

    await page.goto(`${APP}#board=french&task=position&pegs=16,17,19`);
    await done(page);
    await reachBoard(page);
    assert.equal(await text(page, "#status"), "2 wins from here");

    await page.selectOption("#board-name", "triangle5");
    await press(page, "Make puzzles");
    await go(page);
    await printedAs("Peg solitaire puzzles: triangle5", "Answers");
  } finally {
    await browser.close();
  }
});
