// The address names what shows, each Back undoes one thing, and nothing that the user made is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LONG, play, press, text, texts } from "../steps.js";
import { open } from "./open.js";
import { APP, done, draw, go, openFile, pick, says } from "./steps.js";

const addressOf = (page) => page.evaluate(() => location.hash);
const turnTo = (page, start) => page.locator("nav").getByText(`${start}`, { exact: true }).click();
const ticked = async (page, picker) => (await texts(page, `#${picker} [aria-checked=true]`)).join(" ");

/** The address, the form's board, and what the result is about. */
async function view(page) {
  const result = await texts(page, "#result :is(nav b, nav p span, .start h2, .puzzle-caption, .solved h1, .awaited):visible");
  return [await addressOf(page), await page.inputValue("#board-name"), ...result].join(" | ");
}

test("each step has its own address, and Back and Forward show what it names", () =>
  open("", {}, async (page) => {
    const steps = [
      [() => {}, "#board=triangle5 | triangle5 | triangle5 | one peg | Start with hole 5 empty"],
      [() => turnTo(page, 1), "#board=triangle5&show=1 | triangle5 | triangle5 | one peg | Start with hole 1 empty"],
      [() => turnTo(page, 4).then(() => turnTo(page, 4)), "#board=triangle5&show=4 | triangle5 | triangle5 | one peg | Start with hole 4 empty"],
      [() => page.goto(`${APP}#board=triangle5&show=9`), "#board=triangle5&show=9 | triangle5 | triangle5 | one peg | Start with hole 9 empty"],
      [() => page.goto(`${APP}#start-2`), "#board=triangle5&show=2 | triangle5 | triangle5 | one peg | Start with hole 2 empty"],
      [() => page.selectOption("#board-name", "triangle4"), "#board=triangle4 | triangle4 | The report will show here."],
      [() => page.selectOption("#goal", "leave").then(() => go(page)), "#board=triangle4&leave=2 | triangle4 | triangle4 | at most 2 pegs | Start with hole 2 empty"],
      [() => press(page, "Solve a position").then(() => go(page)), "#board=triangle4&leave=2&task=position&pegs=1,3,4,5,6,7,8,9,10 | triangle4 | This position can be won"],
    ];
    for (const [step, expected] of steps) {
      await step();
      assert.equal(await view(page), expected);
    }
    for (const [, expected] of steps.toReversed().slice(1)) assert.equal(await page.goBack().then(() => view(page)), expected);
    for (const [, expected] of steps.slice(1)) assert.equal(await page.goForward().then(() => view(page)), expected);
  }));

test("a start's link names this report, and a start that the board lacks is dropped", () =>
  open("#board=triangle4&show=11", {}, async (page) => {
    await done(page);
    assert.equal(await addressOf(page), "#board=triangle4");
    assert.equal(await page.locator("nav a").nth(2).getAttribute("href"), "#board=triangle4&show=3");
  }));

test("a reload brings back the board, the goal, the starts and the start that shows", () =>
  open("", {}, async (page) => {
    await page.selectOption("#board-name", "triangle4");
    await page.selectOption("#goal", "leave");
    await page.selectOption("#which-starts", "chosen");
    await pick(page, "starts", 2, 5);
    await go(page);
    await turnTo(page, 5);
    await page.reload();
    await done(page);
    assert.equal(await view(page), "#board=triangle4&leave=2&start=2,5&show=5 | triangle4 | triangle4 | at most 2 pegs | Start with hole 5 empty");
  }));

test("the links of release 0.2.0 open the same questions", () =>
  open("", {}, async (page) => {
    for (const [address, selector, expected] of [
      ["board=triangle5&finish=start&start=1,5&detail=totals&show=1", ".start dd:visible", "568,630 6,816"],
      ["board=drawing&holes=4&drawing=lattice:+square/o+o+o+o&to=1", "nav p > *", "drawing one peg in hole 1"],
      ["board=square4&task=position", "#pegs [aria-checked=false]", "1"],
      ["board=hoppers13&task=position", "#pegs [aria-checked=false]", "1"],
      ["board=triangle5&task=puzzles&count=2&fewest=4&most=5&unique=yes&seed=3", ".answers li", "10>8 11>4 4>13 10>3 3>8 9>7 11>4"],
    ]) {
      await page.goto(`${APP}#${address}`);
      await done(page);
      assert.equal((await texts(page, selector)).slice(0, 2).join(" "), expected, address);
    }
  }));

test("a finished count comes back with Back, with its game, and is not counted again", () =>
  open("#board=square5&start=8", {}, async (page) => {
    await done(page);
    await play(page, "6>8");
    await page.selectOption("#board-name", "english");
    await page.goBack();
    assert.deepEqual(await page.locator(".eyebrow b, #line li").allTextContents(), ["square5", "6>8"]);
  }));

test("a click in the editor keeps the goal and the starts on their holes, and Back undoes the drawing", () =>
  open("#board=line&drawing=lattice:+square/o+o+o+o&to=1,4&start=2,3", {}, async (page) => {
    await done(page);
    await press(page, "Draw");
    await draw(page, "oo");
    await page.locator("#starts").getByLabel("Hole 6").waitFor();
    assert.deepEqual([await ticked(page, "to"), await ticked(page, "starts")], ["3 6", "4 5"]);
    await page.locator("#editor").getByText("4", { exact: true }).locator("..").click();
    await page.waitForURL(/to=3,5&start=4$/);
    await page.goBack();
    assert.deepEqual([await ticked(page, "to"), await ticked(page, "starts"), await text(page, ".eyebrow b")], ["1 4", "2 3", "line"]);
  }));

test("Back brings back a drawing that was cleared, or replaced by another board or by a file of its name", () =>
  open("#board=line&drawing=lattice:+square/o+o+o+o", {}, async (page) => {
    await done(page);
    await press(page, "Draw");
    for (const replace of [
      () => page.locator("#clear-holes").click(),
      () => page.selectOption("#board-name", "english"),
      () => openFile(page, "line.txt", "lattice: square\no o o"),
    ]) {
      await replace();
      await says(page, "#result", "will show here");
      await page.goBack();
      assert.equal(await ticked(page, "editor"), "1 2 3 4");
      assert.equal(await page.locator("#board-name option:checked").textContent(), "Your own: line");
    }
  }));

test("a count goes on while the choices change, says what it is, and waits to be shown", () =>
  open("#board=english&start=17", {}, async (page) => {
    await page.locator("#job").waitFor();
    assert.equal(await page.locator("#go").getAttribute("aria-disabled"), "true");
    await page.selectOption("#goal", "start");
    assert.equal(await text(page, "#job-label"), "Counting the games on english from hole 17, goal: one peg");
    await says(page, "#forecast", "Another job is running, and Count would end it.");
    await page.goto(`${APP}#board=triangle5`);
    const before = await page.locator("h1").boundingBox();
    await says(page, "#job", "Done.", LONG);
    assert.deepEqual(await page.locator("h1").boundingBox(), before);
    await press(page, "Show");
    assert.equal(await view(page), "#board=english&start=17 | english | english | one peg | Start with hole 17 empty");
    assert(await page.locator("#job").isHidden());
  }));

test("while the browser refuses to write the address, the question that shows is the one that runs", () =>
  open("", {}, async (page) => {
    await page.evaluate(() => {
      history.pushState = history.replaceState = () => {
        throw new DOMException("too many calls", "SecurityError");
      };
    });
    await page.selectOption("#board-name", "triangle4");
    await go(page);
    assert.equal(await text(page, ".eyebrow b"), "triangle4");
    await page.evaluate(() => delete history.pushState && delete history.replaceState);
    await page.waitForURL(/#board=triangle4$/);
    await page.goBack();
    assert.equal(await text(page, ".eyebrow b"), "triangle5");
  }));
