// What is in view, on screens of every size.

import assert from "node:assert/strict";
import { test } from "node:test";

import { report, visit } from "./harness.js";
import { manyGames, row64, triangle, triangle6 } from "./pages.js";
import { drawn, keys, outOfView, play, press, top } from "./steps.js";

const PHONE = { viewport: { width: 390, height: 720 } };

test("the board, the verdict and Undo are in view together on a phone, either way up", () =>
  visit(`${triangle}#start-1`, PHONE, async (page) => {
    const GAME = "#board, #dot, #status, #back";
    await press(page, "Go to the board and play");
    await play(page, "4>1 6>4 13>6");
    assert.deepEqual(await outOfView(page, GAME), []);
    for (const viewport of [{ width: 740, height: 340 }, PHONE.viewport]) {
      await drawn(page);
      await page.setViewportSize(viewport);
      await drawn(page);
      assert.deepEqual(await outOfView(page, GAME), [], `${viewport.width} wide`);
    }
  }));

test("the focus never hides under the bar", () =>
  visit(`${triangle}#start-1`, PHONE, async (page) => {
    await page.locator("#choices button").last().focus();
    for (let stop = 0; stop < 9; stop++) {
      // The next stop back lies no lower than this one, so it starts out under the bar.
      await page.locator(":focus").evaluate((it) => scrollBy(0, it.getBoundingClientRect().top - 5));
      await keys(page, "Shift+Tab");
      assert.deepEqual(await outOfView(page, ":focus"), []);
    }
  }));

test("choosing another start from the bar keeps the reader's place", () =>
  visit(`${triangle}#start-1`, PHONE, async (page) => {
    const GALLERY = "[data-part=gallery-1]:visible";
    await page.locator(GALLERY).evaluate((it) => it.scrollIntoView());
    const before = await top(page, GALLERY);
    await page.locator('nav a[href="#start-5"]').click();
    await page.locator("#start-5 #play").waitFor();
    assert(Math.abs((await top(page, GALLERY)) - before) <= 1);
  }));

test("buttons are large enough for a finger", () =>
  visit(triangle, {}, async (page) => {
    const small = (all) => all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.textContent);
    for (const width of [360, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      assert.deepEqual(await page.locator(":is(nav a, button:not(.hole), label):visible").evaluateAll(small), []);
    }
  }));

test("on a board too large to play, the bar still marks the chosen start and scrolls to it", () =>
  visit(`${row64}#start-64`, { viewport: { width: 320, height: 640 } }, async (page) => {
    const chosen = page.locator("nav [aria-current]");
    assert.equal(await chosen.textContent(), "64");
    const { x, width } = await chosen.boundingBox();
    assert(x + width <= 320);
  }));

test("the page holds still while a search runs", () =>
  visit(`${triangle}#start-5`, { viewport: { width: 320, height: 640 } }, async (page) => {
    await press(page, "Search");
    const countLayouts = (step) => {
      const layouts = new Set();
      for (let steps = 0; steps < 120; steps++) {
        step.click();
        layouts.add(`${step.offsetTop} ${document.body.offsetHeight} ${scrollY}`);
      }
      return layouts.size;
    };
    assert.equal(await page.locator("#forward").evaluate(countLayouts), 1);
  }));

test("no figure is cut off or tiny, however narrow the window and long the counts", async () => {
  for (const address of [triangle, triangle6, manyGames, report("--board", "hexagon19", "--totals", "--leave", "2")]) {
    await visit(address, { colorScheme: "dark" }, async (page) => {
      for (const width of [320, 360, 390, 900, 1030]) {
        await page.setViewportSize({ width, height: 800 });
        const tooWide = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.innerText);
        assert.deepEqual(await page.locator("html, .card, dd").evaluateAll(tooWide), [], `${width} wide`);
        const tiny = (all) =>
          all
            .filter((it) => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a < 10.9)
            .map((it) => it.outerHTML);
        assert.deepEqual(await page.locator("svg text:visible").evaluateAll(tiny), [], `${width} wide`);
      }
    });
  }
});

test("no start's table of first jumps is cut off on a phone", () =>
  visit(triangle6, { viewport: { width: 360, height: 740 } }, async (page) => {
    const cutOff = (links) =>
      links.flatMap((link) => {
        link.click();
        const card = document.querySelector(`${link.hash} [data-part=first-jumps]`);
        return card.clientWidth > 0 && card.scrollWidth <= card.clientWidth ? [] : [link.hash];
      });
    assert.deepEqual(await page.locator("nav a").evaluateAll(cutOff), []);
  }));

test("bars keep their colour in high contrast", () =>
  visit(triangle, { forcedColors: "active" }, async (page) => {
    const colour = (selector) => page.locator(selector).first().evaluate((it) => getComputedStyle(it).backgroundColor);
    const parts = ["#start-5 .card", "#start-5 td .solid", "#start-5 td .pale"];
    assert.equal(new Set(await Promise.all(parts.map(colour))).size, 3);
  }));
