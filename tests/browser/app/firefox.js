// One pass through the app in another browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { launchFirefox } from "../browsers.js";
import { APP, done } from "./steps.js";

test("Firefox counts, shows the report, and answers a jump", async () => {
  const browser = await launchFirefox();
  try {
    const page = await browser.newPage();
    await page.goto(APP);
    await done(page);
    const click = (selector) => page.evaluate((it) => document.querySelector(".frame iframe").contentDocument.querySelector(it).click(), selector);
    const shows = (selector, text) =>
      page.waitForFunction(
        ([it, wanted]) => document.querySelector(".frame iframe").contentDocument.querySelector(it)?.textContent.includes(wanted),
        [selector, text],
      );
    await shows("h1", "1 time in 579");
    await click('nav a[href="#start-1"]');
    await click("#mode-play");
    await shows("#status", "29,760 wins from here");
    await click("#choices button");
    await shows("#status", "14,880 wins from here");
    assert.equal(await page.locator("a[download='report.xlsx']").count(), 1);
  } finally {
    await browser.close();
  }
});
