// The page's own counter.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.js";
import { triangle6 } from "./pages.js";
import { text, texts } from "./steps.js";

test("the 21-hole triangle is counted only when the reader reaches it, and a little at a time", () =>
  visit(triangle6, {}, async (page) => {
    assert.equal(await page.locator("#verdict[aria-busy=true], #choices .mark").count(), 0);
    const framesWhileCounting = async (button) => {
      button.click();
      let frames = 0;
      for (; document.querySelector("[aria-busy=true]"); frames++) await new Promise(requestAnimationFrame);
      return frames;
    };
    assert((await page.locator("#mode-play").evaluate(framesWhileCounting)) > 1);
    const [, wins] = await texts(page, ".start dd:visible");
    assert.equal(await text(page, "#status"), `${wins} wins from here`);
  }));
