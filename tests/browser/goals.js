// The page under each kind of goal. The script's own counts and searches are checked against the program's.

import assert from "node:assert/strict";
import { test } from "node:test";

import { pegcount, report, visit } from "./harness.js";
import { choose, pegs, press, searchToTheEnd, skipThrough, text, texts } from "./steps.js";

/** After 4>1 6>4 from hole 1. Jumps are still legal in it. */
const EARLY = "x/.x/x../xxxx/xxxxx";
const EARLY_WORDS = "pegs only in holes 1, 3, 4, 7, 8, 9, 10, 11, 12, 13, 14 and 15";
const PATTERN = "x/../.x./..../x...x";

const GOALS = [
  { options: [], name: "one peg", rule: "one peg, in any hole", won: "one peg is left" },
  { options: ["--finish", "13"], name: "one peg in hole 13", rule: "in hole 13", won: "the last peg is in hole 13" },
  { options: ["--finish", "start"], name: "one peg in the starting hole", rule: "empty at first", won: "the last peg is in hole" },
  { options: ["--leave", "3"], name: "at most 3 pegs", rule: "at most 3 pegs", won: "left" },
  { options: ["--to", PATTERN], name: "pegs only in holes 1, 5, 11 and 15", rule: "holes 1, 5, 11 and 15", won: "the goal is reached" },
  { options: ["--to", EARLY], name: EARLY_WORDS, rule: "wins, and ends", won: "the goal is reached" },
];
const pages = new Map(GOALS.map(({ name, options }) => [name, report(...options)]));

for (const { options, name, rule, won } of GOALS) {
  test(`the goal "${name}" is stated, and each mode obeys it`, () =>
    visit(pages.get(name), {}, async (page) => {
      assert.match(await text(page, ".goal"), new RegExp(`^Goal\\. A game .*${rule}`));
      assert.equal(await page.title(), `Peg solitaire on triangle5, goal: ${name}`);
      const hasFrames = (await page.locator(".hole.wanted").count()) > 0;
      assert.equal(/green frame/.test(await text(page, "#key")), hasFrames);
      const start = (await text(page, "h2:visible")).match(/\d+/)[0];

      await searchToTheEnd(page);
      const trace = pegcount("solve", "--start", start, "--trace", "--format", "csv", "--quiet", ...options);
      const steps = trace.trim().split("\n").length - 1;
      assert.equal(await text(page, "#status"), `Step ${steps.toLocaleString("en-US")}: solved`);
      const found = await texts(page, "#line li:not(.spare)");

      await press(page, "Solution");
      assert.deepEqual(await texts(page, "#line li"), found);
      await page.locator("#forward").evaluate((button, jumps) => jumps.forEach(() => button.click()), found);
      assert.match(await text(page, "#status"), new RegExp(`^Won: .*${won}`));

      await press(page, "Play");
      const everyStart = async (links) => {
        const seen = [];
        for (const link of links) {
          link.click();
          while (document.querySelector("[aria-busy=true]")) await new Promise((resume) => setTimeout(resume));
          const wins = document.querySelectorAll(`${link.hash} dd`)[1].textContent;
          seen.push([wins, document.getElementById("status").textContent]);
        }
        return seen;
      };
      const starts = await page.locator("nav a").evaluateAll(everyStart);
      assert.equal(starts.length, 15);
      for (const [wins, status] of starts) {
        assert.match(status, wins === "0" ? /^Lost/ : new RegExp(`^${wins} wins? from here`));
      }

      const address = pages.get(name).replace("report.html", "heatmap.svg");
      await visit(address, {}, async (map) => assert.match((await texts(map, ".note")).join(" ").replace(/ +/g, " "), new RegExp(rule)));
    }));
}

test("a game ends at the position to reach, though a jump is legal there", () =>
  visit(`${pages.get(EARLY_WORDS)}#start-1`, {}, async (page) => {
    await choose(page, "4>1 6>4");
    assert.equal(await text(page, "#status"), "Won: the goal is reached");
    assert.deepEqual(await texts(page, "#choices button, .hole.movable"), []);
    assert.equal((await texts(page, ".hole.wanted")).join(" "), await pegs(page));
  }));

const TO_THREE_PEGS = "4>1 6>4 1>6 7>2 10>3 12>5 13>6 2>9 3>10 15>6 6>13";

test("with few enough pegs left, a game goes on while a jump is legal", () =>
  visit(`${pages.get("at most 3 pegs")}#start-1`, {}, async (page) => {
    await skipThrough(page, TO_THREE_PEGS);
    assert.equal(await text(page, "#status"), "2 wins from here");
    await choose(page, "13>15");
    assert.equal(await text(page, "#status"), "Won: 2 pegs are left");
  }));

test("where a win may leave several pegs, the table of last pegs says which wins it counts", () =>
  visit(`${pages.get("at most 3 pegs")}#start-1`, {}, async (page) => {
    const [, wins] = await texts(page, ".start dd:visible");
    assert.equal(await text(page, ".finishes:visible h3"), "The wins that leave one peg");
    assert.match(await text(page, ".finishes:visible p"), new RegExp(`up to 3 pegs.* 29,760 of ${wins}\\.`));
  }));

test("a last peg in the wrong hole loses", () =>
  visit(`${pages.get("one peg in the starting hole")}#start-1`, {}, async (page) => {
    await skipThrough(page, `${TO_THREE_PEGS} 14>12 11>13`);
    assert.equal(await text(page, "#status"), "Lost: the last peg is in hole 13");
    assert.deepEqual(await texts(page, ".finishes:visible tbody th"), ["1"]);
  }));

test("such a peg is among the dead ends", () =>
  visit(`${pages.get("one peg in hole 13")}#start-4`, {}, async (page) => {
    assert.match((await texts(page, ".gallery:visible figcaption")).join("|"), /\|1 peg 51,452 games/);
  }));
