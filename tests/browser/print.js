// The page on paper.

import assert from "node:assert/strict";
import { test } from "node:test";

import { report, visit } from "./harness.js";
import { triangle, triangle6 } from "./pages.js";
import { poppler, sheetsOf, squeezed } from "./pdf.js";
import { reachBoard } from "./steps.js";

/** What paper has no use for. The printed page must have everything else. */
const CONTROLS = "nav, .on-screen, .modes, .controls, .advice";

/** Every piece of text that shows outside the controls, in the order of the page. */
function shownTexts(controls) {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    if (data.trim() && parentElement.checkVisibility() && !parentElement.closest(`${controls}, title`)) found.push(data);
  }
  return found;
}

/** The text of each table row, heading, paragraph and caption that shows outside the controls. */
function shownBlocks(controls) {
  const blocks = [...document.querySelectorAll("tr, h1, h2, h3, p, dt, dd, figcaption:not(.map *), li, .map a")];
  const shown = blocks.filter((it) => it.checkVisibility() && !it.closest(controls));
  return shown.map((it) => it.innerText ?? it.textContent);
}

const occurrences = (whole, part) => whole.split(part).length - 1;

const PRINTS = [
  ["triangle5, goal: one peg", triangle],
  ["triangle6, goal: one peg", triangle6],
  ["square4, goal: at most 2 pegs", report("--board", "square4", "--leave", "2")],
];

for (const [name, address] of PRINTS) {
  test(`the print of ${name} has all that a desktop shows, on three sheets that name it`, () =>
    visit(address, { viewport: { width: 1280, height: 800 } }, async (page) => {
      // The first print is of a page that nobody has scrolled, so the board has not been counted yet.
      const pdfs = { A4: await page.pdf({ format: "A4" }), Letter: await page.pdf({ format: "Letter" }) };
      await reachBoard(page);
      const onScreen = [await page.evaluate(shownTexts, CONTROLS), await page.evaluate(shownBlocks, CONTROLS)];
      assert(onScreen.every((pieces) => pieces.includes("Games") && pieces.length > 80));
      for (const [format, pdf] of Object.entries(pdfs)) {
        const sheets = sheetsOf(pdf);
        const printed = sheets.join("");
        const words = squeezed(printed);
        for (const pieces of onScreen.map((all) => all.map(squeezed))) {
          const timesShown = (piece) => pieces.filter((other) => other === piece).length;
          const lacking = pieces.filter((piece) => occurrences(words, piece) < timesShown(piece));
          assert.deepEqual(lacking, [], `missing on ${format}`);
        }
        assert.doesNotMatch(printed, /Undo|Restart|Solution|Choose|Hints/);
        assert(sheets.length <= 3, `${sheets.length} sheets of ${format}`);
        for (const sheet of sheets) assert(squeezed(sheet).includes(squeezed(`Peg solitaire on ${name}`)));
      }
    }));
}

test("pegs, bars and swatches print without background graphics, and alike from either theme", () =>
  visit(triangle, {}, async (page) => {
    await reachBoard(page);
    const picture = async (options) => poppler("pdftoppm", ["-r", "30"], await page.pdf({ format: "A4", ...options }));
    const inFull = await picture({ printBackground: true });
    await page.emulateMedia({ colorScheme: "dark" });
    assert(inFull.equals(await picture({ printBackground: false })));
  }));
