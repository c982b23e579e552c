// What the page says. The other files' tests are imported, so that all share one browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, report, visit } from "./harness.js";
import { row64, triangle, triangle6 } from "./pages.js";
import { chooseStart, rows, text, texts } from "./steps.js";
import "./play.js";
import "./counter.js";
import "./goals.js";
import "./layout.js";
import "./print.js";

test("it opens with the answer, and a hole of the heat map shows that start", () =>
  visit(triangle, {}, async (page) => {
    assert.match(await text(page, "h1"), /hardest starts are holes 5, 8 and 9.* 1 time in 579/);
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 5 empty"]);
    await chooseStart(page, 4);
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 4 empty"]);
    assert.deepEqual(await texts(page, ".start dd:visible"), ["1,149,568", "85,258", "7.42%", "1 in 141"]);
    assert.deepEqual(await texts(page, "#choices b"), ["1>4", "6>4", "11>4", "13>4"]);
  }));

test("with scripts off, a chosen start still shows its figures and charts", () =>
  visit(triangle, { javaScriptEnabled: false }, async (page) => {
    await page.locator('.map a[href="#start-1"]').click();
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 1 empty"]);
    assert.deepEqual(await texts(page, ".paired:visible tbody tr:first-child td"), ["", "5.23%", "0.686%"]);
    assert.deepEqual(await texts(page, "[data-part=positions]:visible tr:last-child td:nth-child(n+3)"), ["4", "4"]);
    assert.deepEqual(await texts(page, ".finishes:visible tbody th"), ["1", "7", "10", "13"]);
    const captions = await texts(page, ".gallery:visible figure:first-child figcaption");
    assert.match(captions.join("|"), /^8 pegs .*\|2 pegs 42,488 games/);
    assert((await page.locator(".paired:visible td i").first().boundingBox()).width > 5);
    assert(await page.locator("#play").isHidden());
  }));

test("a board's name stays text in the page and in the heat map", async () => {
  for (const name of ["<b>", "=1+1", "<img src=x onerror=alert(1)>"]) {
    writeFileSync(join(folder, `${name}.txt`), "lattice: square\no o o o");
    const address = report(`--board=${name}.txt`);
    await visit(address, {}, async (page) => assert.equal(await text(page, ".eyebrow b"), name));
    await visit(address.replace("report.html", "heatmap.svg"), {}, async (page) => {
      assert.equal(await page.locator(".legend > text").first().textContent(), name);
      assert.equal(await page.locator("parsererror").count(), 0);
    });
  }
});

test("it says why a start is hard", () =>
  visit(`${triangle}#start-2`, {}, async (page) => {
    assert.equal(await page.locator(".survival polyline").count(), 4);
    assert.deepEqual((await rows(page, ".why"))[0], ["5, 8, 9", "jump 2", "jump 3", "jump 6"]);
    assert.deepEqual((await rows(page, ".why"))[1], ["2, 3, 7, 10, 12, 14", "jump 1", "jump 1", "jump 6"]);
    assert.deepEqual((await rows(page, "[data-part=survival]"))[2], ["3", "17.3%", "32.7%"]);
    const firstJumps = await rows(page, ".first-jumps");
    assert.deepEqual(firstJumps.map(([jump, , wins]) => `${jump} ${wins}`), ["7>2 14,880", "9>2 0"]);
    await chooseStart(page, 5);
    assert.deepEqual(await rows(page, ".finishes"), [["13", "1,550", "1 in 579", "11"]]);
  }));

test("it shows how often each rule of thumb wins", () =>
  visit(triangle, {}, async (page) => {
    assert.deepEqual(await texts(page, ".players thead th"), ["Holes", "Jumps at random", "Avoids jumping into a corner", "Keeps the most jumps open"]);
    const [hardest, next] = await rows(page, ".players");
    assert.deepEqual([hardest, next.slice(1)], [["5, 8, 9", "1 in 579", "1 in 270", "never"], ["1 in 291", "1 in 57", "1 in 7.38"]]);
  }));

test("the survival chart shows if its table was counted, and else the page says how to get it", async () => {
  await visit(triangle6, {}, async (page) => {
    assert.equal(await page.locator(".survival polyline").count(), 5);
    assert.equal(await page.locator(".no-survival").count(), 0);
  });
  await visit(report("--tables", "core"), {}, async (page) => {
    assert.match(await text(page, ".no-survival"), /run the report with --tables core,first_jumps,survival/);
  });
  await visit(report("--totals"), {}, async (page) => {
    assert.match(await text(page, ".no-survival"), /without --totals and with --tables/);
  });
});

test("figures, notation and marks are explained where they show", () =>
  visit(triangle, {}, async (page) => {
    assert.match(await text(page, ".answer"), /1,550 wins in 137,846 games[^]*chance is not wins divided by games/);
    assert.match(await text(page, "[data-part=first-jumps]:visible p"), /^12>5 is the jump from hole 12 to hole 5/);
    assert.equal((await texts(page, ".why thead th"))[1], "First jump that can lose");
    const headings = await texts(page, "[data-part=survival]:visible thead th");
    assert.deepEqual(headings, ["Jump", "Lost at this jump", "Still winnable"]);
    await page.locator("#mode-search").click();
    assert.match(await text(page, "#key"), /from hole 1 to hole 4\. A retreat takes .* red dot/);
  }));

test("holes that were not counted say so, and so do links to them", () =>
  visit(report("--start", "1"), {}, async (page) => {
    assert.match(await text(page, ".scope"), /only hole 1\. The other starts were not counted/);
    assert.equal(await text(page, ".map figcaption"), "The small holes were not counted. Choose a hole to see that start.");
    await page.locator('.map a[href="#start-5"]').click();
    assert.equal(await text(page, ".absent:visible"), "Hole 5 was not counted. This report covers only hole 1.");
    await page.locator('.map a[href="#start-11"]').click();
    assert.match(await text(page, ".absent:visible"), /^Hole 11 was not counted\. By symmetry, .* of hole 1\./);
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 1 empty"]);
  }));

test("it says what the tables leave out, and why a large board has no game", async () => {
  await visit(report("--files", "csv", "--dead-ends", "3"), {}, async (page) => {
    assert.match(await text(page, "footer"), /lists up to 3 for each start .* [\d,]+ rarer dead ends/);
  });
  await visit(row64, {}, async (page) => {
    assert.match(await text(page, ".unplayable:visible"), /no board to play on.* up to 21 holes, and this board has 64/);
    assert.equal(await page.locator("#play:visible, #to-play:visible").count(), 0);
    assert.match(await text(page, ".map figcaption"), /^A start in black, with a dashed rim, cannot be won/);
    assert.equal((await rows(page, ".ranking")).length, 1);
  });
});

test("any address shows a start, with the board's name in view", () =>
  visit(`${triangle}#play`, { viewport: { width: 390, height: 720 } }, async (page) => {
    const isInView = (it) => it.getBoundingClientRect().top >= 0 && it.getBoundingClientRect().bottom <= innerHeight;
    assert(await page.locator("#board").evaluate(isInView));
    for (const [address, start] of [["#start-13", 13], ["#start-99", 5], ["#board", 5]]) {
      await page.goto(triangle + address);
      await page.locator(`#start-${start} #play`).waitFor();
      assert.deepEqual(await texts(page, "h2:visible"), [`Start with hole ${start} empty`]);
      assert(await page.locator("nav b", { hasText: "triangle5" }).evaluate(isInView), address);
    }
  }));
