// The hints: they are exact, they never contradict the verdict, and their wait can be ended.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LONG, choose, play, press, reachBoard, text, texts } from "../steps.js";
import { countedHints, open } from "./open.js";
import { done, hints, says, startLink } from "./steps.js";

test("they are the command line's, from start to start and under each kind of goal", async () => {
  // The first board is counted by the page's own script, and the second by the engine.
  for (const board of ["triangle5", "square5"]) {
    for (const [goal, value] of [["leave", "3"], ["finish", "start"]]) {
      await open(`#board=${board}&${goal}=${value}&start=3,8&detail=totals`, {}, async (page) => {
        await done(page);
        for (const start of ["3", "8"]) {
          await page.locator("nav").getByText(start, { exact: true }).click();
          await reachBoard(page);
          assert.deepEqual(await hints(page), countedHints("--board", board, "--start", start, `--${goal}`, value));
        }
        const [jump] = await texts(page, "#choices b");
        await choose(page, jump);
        assert.deepEqual(await hints(page), countedHints("--board", board, "--start", "8", "--moves", jump, `--${goal}`, value));
      });
    }
  }
});

test("the English board is played with exact wins, after a wait with a true bar that Cancel ends", () =>
  open(startLink("english", 33, 17, "finish=17"), { viewport: { width: 360, height: 640 } }, async (page) => {
    const workEnds = async (action) => {
      await page.locator("#wait").waitFor();
      const closed = new Promise((resolve) => page.workers().at(-1).once("close", resolve));
      await action();
      await closed;
      await play(page, "19>17");
      await press(page, "Undo");
      assert.equal(await page.locator("#wait:visible, #verdict[aria-busy=true]").count(), 0);
    };
    await done(page);
    await page.locator("#play").evaluate((it) => it.scrollIntoView());
    await workEnds(async () => {
      const [board, wait, controls] = await Promise.all(["#board", "#wait", "#controls"].map((part) => page.locator(part).boundingBox()));
      assert(board.y + board.height <= wait.y && wait.y + wait.height <= controls.y);
      await play(page, "5>17");
      await press(page, "Cancel");
      await press(page, "Undo");
    });
    await page.getByLabel("Hints").check();
    await workEnds(() => page.getByLabel("Hints").uncheck());

    const sampleBar = async (box) => {
      const shares = [];
      for (box.click(); document.querySelector("#verdict[aria-busy=true]"); await new Promise((resume) => setTimeout(resume, 20))) {
        shares.push(document.querySelector("#wait progress").value);
      }
      return shares;
    };
    const shares = await page.getByLabel("Hints").evaluate(sampleBar);
    // This judges the work that is reported, and not its speed: the bar passes through each quarter.
    assert.deepEqual([...new Set(shares.map((share) => Math.min(Math.floor(4 * share), 3)))].sort(), [0, 1, 2, 3]);

    assert.equal(await text(page, "#status"), "40,861,647,040,079,968 wins from here");
    assert.deepEqual(await hints(page), ["15>17", "19>17", "29>17", "5>17"].map((jump) => `${jump} 10215411760019992`));
    await choose(page, "5>17 24>10 19>17 10>24");
    assert.match(await text(page, "#verdict"), /^Lost[^]*Undo once/);
    await press(page, "Undo");
    await choose(page, "16>18");
    assert.equal(await text(page, "#status"), "399,959,234,798 wins from here");
  }));

test("a game on a board that is too large for hints is lost as soon as it can be counted", () =>
  open(startLink("french", 37, 1), { gigabytes: 0.2 }, async (page) => {
    await done(page);
    await reachBoard(page);
    assert.deepEqual(await texts(page, "#status, #advice"), ["This can still be won", "Choose a peg, then a hole. Hints begin when fewer pegs are left."]);
    while (!(await text(page, "#status")).startsWith("Lost")) await page.locator("#choices button").first().click();
    assert((await page.locator("#choices button").count()) > 0);
    assert.match(await text(page, "#advice"), /^Press Undo/);
  }));

test("a verdict or a solution that is known needs no count", async () => {
  await open(startLink("french", 37, 19), {}, async (page) => {
    await says(page, "h1", "This position cannot be won");
    await reachBoard(page);
    await choose(page, "6>19");
    assert.deepEqual(await texts(page, "#status, #advice"), ["Lost: no win from these 35 pegs", "No game from this start can be won."]);
    await press(page, "Solution");
    assert.equal(await text(page, "#advice"), "There is no solution to step through.");
  });
  await open(startLink("french", 37, 1), { gigabytes: 0.2 }, async (page) => {
    await says(page, "h1", "This position can be won", LONG);
    for (const name of ["Solution", "Forward"]) await press(page, name);
    assert.deepEqual(await texts(page, "#status, #advice"), ["This can still be won", "One solution: 1 of its 35 jumps played."]);
  });
});

test("an offer is counted at a press, and hints come without a table that does not fit", () =>
  open("#board=square5", { gigabytes: 0.038 }, async (page) => {
    await page.getByRole("button", { name: "Count only the totals" }).click(LONG);
    await done(page);
    assert.match(page.url(), /#board=square5&detail=totals$/);
    await reachBoard(page);
    const [, start] = /hole (\d+) empty/.exec(await text(page, "h2:visible"));
    assert.deepEqual(await hints(page), countedHints("--board", "square5", "--start", start));
  }));

test("where no hints fit, the board still has the report's wins", () =>
  open("#board=square5&detail=totals", { gigabytes: 0.03 }, async (page) => {
    await done(page);
    await reachBoard(page);
    const [, wins] = await texts(page, ".start dd:visible");
    assert.equal(await text(page, "#status"), `${wins} wins from here`);
    assert.match(await text(page, "#advice"), /Hints begin when fewer pegs are left/);
  }));
