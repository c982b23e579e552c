// The page on paper. Poppler's tools read the PDF back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { report, visit } from "./harness.js";
import { rows, triangle } from "./steps.js";

const read = (tool, options, pdf) => execFileSync(tool, options, { input: pdf, maxBuffer: 1 << 28 });

for (const board of ["square4", "triangle6", "hexagon19"]) {
  test(`the print of ${board} has every chart row of the screen, and no control`, () =>
    visit(report("--board", board, "--start", "1,2"), {}, async (page) => {
      const onScreen = await rows(page, ":is(.why, main)");
      assert(onScreen.length > 20);
      for (const format of ["A4", "Letter"]) {
        const printed = `${read("pdftotext", ["-raw", "-", "-"], await page.pdf({ format }))}`;
        const words = printed.replace(/\s+/g, " ");
        let place = 0;
        for (const row of onScreen) {
          place = words.indexOf(` ${row.join(" ")} `, place) + 1;
          assert(place > 0, `${format} lacks the row ${row.join(" ")}`);
        }
        assert.doesNotMatch(printed, /Undo|Restart|Solution|Choose/);
      }
    }));
}

test("pegs, bars and swatches print without background graphics, and alike from either theme", () =>
  visit(triangle, {}, async (page) => {
    const picture = async (options) => read("pdftoppm", ["-r", "30"], await page.pdf({ format: "A4", ...options }));
    const inFull = await picture({ printBackground: true });
    await page.emulateMedia({ colorScheme: "dark" });
    assert(inFull.equals(await picture({ printBackground: false })));
  }));
