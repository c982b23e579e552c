import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { folder, pegcount, report, visit } from "./harness.js";

const triangle = report();
const manyGames = report("--board", resolve("tests/data/many-games.txt"), "--start", "16");

const text = (page, selector) => page.locator(selector).innerText();
const texts = (page, selector) => page.locator(selector).allTextContents();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const hole = (page, number) => page.getByRole("button", { name: `Hole ${number},` });
const pegs = async (page) => (await texts(page, ".hole.peg")).join(" ");

async function play(page, jumps) {
  for (const number of jumps.split(/[ >]/)) await hole(page, number).click();
}

async function chooseStart(page, number) {
  await page.locator(`.map a[href="#start-${number}"]`).click();
  await page.locator(`#start-${number} #play`).waitFor();
}

test("it opens with the answer, and a hole of the heat map shows that start", () =>
  visit(triangle, {}, async (page) => {
    assert.match(await text(page, "h1"), /hardest starts are holes 5, 8 and 9.* 1 time in 579/);
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 5 empty"]);
    await chooseStart(page, 4);
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 4 empty"]);
    assert.deepEqual(await texts(page, "main dd:visible"), ["1,149,568", "85,258", "7.42%", "1 in 141"]);
    assert.deepEqual(await texts(page, "#choices b"), ["1>4", "6>4", "11>4", "13>4"]);
  }));

test("the script counts the same wins as the program, from every start", () =>
  visit(triangle, {}, async (page) => {
    for (let start = 1; start <= 15; start++) {
      await chooseStart(page, start);
      const [, wins] = await texts(page, "main dd:visible");
      assert.equal(await text(page, "#status"), `${wins} wins from here`);
    }
  }));

test("a game can be played to a win, undone and redone", () =>
  visit(triangle, { reducedMotion: "no-preference" }, async (page) => {
    await chooseStart(page, 1);
    assert.deepEqual(await texts(page, "#choices button"), ["4>1 14,880 wins", "6>1 14,880 wins"]);
    await play(page, "4>1 6>4 1>6");
    assert.equal(await text(page, "#status"), "1,402 wins from here");
    await play(page, "7>2 10>3 12>5 13>6 2>9 3>10 15>6 6>13 14>12 11>13");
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
    await play(page, "4>1 6>4 1>6 7>2 10>3 12>5 13>6 2>9 3>10 15>6");
    assert.equal(await dot(), "rgba(0, 0, 0, 0)");
    await play(page, "6>13");
    await hole(page, 13).click();
    assert.equal(await hole(page, 15).getAttribute("aria-label"), "Hole 15, empty, 0 wins");
    assert(await hole(page, 15).locator(".lost").isVisible());
    await hole(page, 15).click();
    assert.equal(await text(page, "#status"), "Lost: no win from these 2 pegs");
    assert.equal(await dot(), "rgb(214, 32, 43)");
  }));

test("an illegal jump changes nothing", () =>
  visit(`${triangle}#start-1`, {}, async (page) => {
    const before = await pegs(page);
    await play(page, "2>1 4>5");
    assert.equal(await pegs(page), before);
    assert.match(await text(page, "#advice"), /No jump begins at hole 5/);
  }));

test("the keyboard chooses a start and plays", () =>
  visit(triangle, {}, async (page) => {
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await keys("Tab", "Enter");
    await page.locator("#start-1 #play").waitFor();
    // Past the three modes to hole 4, and back to hole 1.
    await keys(...Array(7).fill("Tab"), "Space", ...Array(3).fill("Shift+Tab"), "Enter");
    assert.deepEqual(await texts(page, "#line li"), ["4>1"]);
  }));

test("a solution can be stepped forward and back", () =>
  visit(triangle, {}, async (page) => {
    const start = await pegs(page);
    await press(page, "Solution");
    for (let jump = 0; jump < 13; jump++) await press(page, "Forward");
    assert.equal(await pegs(page), "13");
    for (let jump = 0; jump < 13; jump++) await press(page, "Back");
    assert.equal(await pegs(page), start);
  }));

test("the search can be stepped, watched, paused and run to its end", () =>
  visit(triangle, {}, async (page) => {
    await press(page, "Search");
    await press(page, "Step");
    await press(page, "Step");
    assert.equal(await text(page, "#status"), "Step 2");
    await page.selectOption("#speed", "3");
    await press(page, "Watch");
    await page.locator("#line li").nth(3).waitFor();
    await press(page, "Pause");
    const paused = await text(page, "#status");
    await page.waitForTimeout(500);
    assert.equal(await text(page, "#status"), paused);
    await page.selectOption("#speed", "1000000");
    await press(page, "Watch");
    await page.getByText(": solved").waitFor();
    const trace = pegcount("solve", "--start", "5", "--trace", "--format", "csv", "--quiet").trim().split("\n");
    assert.equal(await text(page, "#status"), `Step ${(trace.length - 1).toLocaleString("en-US")}: solved`);
    const found = await texts(page, "#line li");
    await press(page, "Solution");
    assert.deepEqual(found, await texts(page, "#line li"));
  }));

test("a start that cannot be won says so in every mode", () =>
  visit(`${report("--board", "triangle4", "--totals")}#start-1`, {}, async (page) => {
    assert.equal(await text(page, "#status"), "Lost: no win from these 9 pegs");
    await press(page, "Solution");
    assert.match(await text(page, "#advice"), /no solution/);
    await press(page, "Search");
    await page.selectOption("#speed", "1000000");
    await press(page, "Watch");
    await page.getByText(": no solution").waitFor();
  }));

test("the 21-hole triangle is playable", () =>
  visit(report("--board", "triangle6", "--start", "1"), {}, async (page) => {
    const [, wins] = await texts(page, "main dd:visible");
    assert.equal(await text(page, "#status"), `${wins} wins from here`);
  }));

test("wins past 2^53 are exact", () =>
  visit(manyGames, {}, async (page) => {
    assert.equal(await text(page, "#status"), "339,293,082,810,329,971 wins from here");
  }));

test("with scripts off, a chosen start still shows its figures and charts", () =>
  visit(triangle, { javaScriptEnabled: false }, async (page) => {
    await page.locator('.map a[href="#start-1"]').click();
    assert.deepEqual(await texts(page, "h2:visible"), ["Start with hole 1 empty"]);
    assert.deepEqual(await texts(page, ".paired:visible tbody tr:first-child td"), ["", "5.23%", "0.686%"]);
    assert.deepEqual(await texts(page, ".nested:visible tr:last-child td:nth-child(n+3)"), ["4", "4"]);
    assert.deepEqual(await texts(page, ".finishes:visible tbody th"), ["1", "7", "10", "13"]);
    const captions = await texts(page, ".gallery:visible figure:first-child figcaption");
    assert.match(captions.join("|"), /^8 pegs .*\|2 pegs 42,488 games/);
    assert((await page.locator(".paired:visible td i").first().boundingBox()).width > 5);
    assert(await page.locator("#play").isHidden());
  }));

test("nothing scrolls sideways on a phone, however long the counts", async () => {
  for (const address of [triangle, manyGames]) {
    await visit(address, { viewport: { width: 390, height: 844 }, colorScheme: "dark" }, async (page) => {
      const tooWide = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.className);
      assert.deepEqual(await page.locator("html, .card").evaluateAll(tooWide), []);
    });
  }
});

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
