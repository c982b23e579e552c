// Bad input gets a plain message beside its cause, and nothing is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { countedHints, open } from "./open.js";
import { APP, done, draw, go, hints, openFile, press, reachBoard, result, says } from "./steps.js";

const drawnHoles = (page) => page.locator("#editor [aria-checked=true]").count();

test("a drawing with no jump, or with over 64 holes, is refused and kept", () =>
  open(`#board=wide&holes=64&drawing=lattice:+square${"/o+o+o+o+o+o+o+o".repeat(8)}&start=`, {}, async (page) => {
    await says(page, "#starts-fault", "Choose at least one start");
    await press(page, "Draw");
    await draw(page, " o");
    await says(page, "#drawing-fault", "64 holes at most, and this has 65");
    await page.reload();
    await says(page, "#drawing-fault", "this has 65");
    assert.equal(await drawnHoles(page), 65);

    await page.locator("#clear-holes").click();
    await says(page, "#drawing-fault", "Click the grid to add holes");
    await draw(page, "oo", "oo");
    await says(page, "#drawing-fault", "No jump is possible");
    await page.locator("#go").click({ force: true });
    assert.equal(await page.locator("iframe:visible").count(), 0);
    await page.selectOption("#board", "english");
    await page.selectOption("#board", { label: "Your own: drawing" });
    await says(page, "#drawing-fault", "No jump is possible");
    assert.equal(await drawnHoles(page), 4);
  }));

test("Back brings back a drawing that was cleared, or replaced by another", () =>
  open("#board=line&drawing=lattice:+square/o+o+o+o", {}, async (page) => {
    await done(page);
    await press(page, "Draw");
    await page.locator("#clear-holes").click();
    await page.selectOption("#board", "english");
    for (const address of [/drawing=lattice:\+square$/, /board=line/]) {
      await page.goBack();
      await page.waitForURL(address);
    }
    await page.waitForFunction(() => document.querySelectorAll("#editor [aria-checked=true]").length === 4);
    assert.equal(await page.locator("#board option:checked").textContent(), "Your own: line");
  }));

test("a damaged link is named, and no other question is answered in its place", () =>
  open("#board=englis", {}, async (page) => {
    await says(page, "#app-fault", "This link is damaged: there is no board named “englis”");
    for (const [address, part, message] of [
      ["board=triangle4&fini", "app", "“fini=” cannot be read"],
      ["leave=-1", "app", "“leave=-1” cannot be read"],
      ["pegs=1,2", "app", "“pegs” belongs to another task"],
      ["leave=2&finish=3", "app", "it has two goals"],
      ["board=a&holes=6&drawing=lattice:+square/o+o+o", "app", "part of its drawing is missing"],
      ["board=a&drawing=%E0%A4", "drawing", /lattice is not given/],
      ["start=16", "starts", "hole 16, which this board lacks"],
      ["finish=999999999", "finish", "hole 999999999, which this board lacks"],
      ["leave=0", "goal", "from 1 to 15"],
      ["task=puzzles&finish=start", "goal", "has a start hole"],
      ["task=puzzles&fewest=9&most=3", "puzzles", "the smaller one first"],
      ["task=puzzles&fewest=15&most=15", "job", "no such puzzle"],
    ]) {
      await page.goto(`${APP}#${address}`);
      await says(page, `#${part}-fault`, message);
      assert.equal(await page.locator("iframe:visible").count(), 0, address);
    }
  }));

test("a bad file is refused with its line, and a good one is read however it was saved", () =>
  open("#board=line&drawing=lattice:+square/o+o+o+o", {}, async (page) => {
    await done(page);
    await openFile(page, "crooked.txt", "lattice: square\no o o\n o o\n");
    await says(page, "#board-fault", "crooked.txt: line 3, column 2: this hole is off the square lattice");
    await openFile(page, "photo.png", Buffer.alloc(1_200_000));
    await says(page, "#board-fault", "larger than the limit of 1 MB");
    assert.equal(await page.locator("#board option:checked").textContent(), "Your own: line");

    const text = "\ufeffLattice: Triangular\r\nremove-jump: 1 2 4\r\nx\r\nxx\r\nxxx\r\nxxxx\r\nxxxxx\r\n";
    await openFile(page, "one-way.txt", Buffer.from(text, "utf16le"));
    await page.waitForURL(/board=one-way/);
    await page.reload();
    assert.match(await (await result(page)).locator("#start-4 .figures").textContent(), /603,040[^]*29,449/);
  }));

test("a name from a file or a link stays text", () =>
  open("", {}, async (page) => {
    const name = "<img src=x onerror=alert(1)>&\"'";
    await done(page);
    await openFile(page, `${name}.txt`, "lattice: square\no o o o o o");
    await page.waitForURL(/board=%3Cimg/);
    await page.reload();
    assert.equal(await (await result(page)).locator(".eyebrow b").textContent(), name);
    assert.equal(await page.locator("#board option:checked").textContent(), `Your own: ${name}`);
    await press(page, "Make puzzles");
    await page.fill("#fewest", "2");
    await go(page);
    await says(page, "#puzzles-heading", name);
    assert.equal(await page.frameLocator("#worksheet").locator("h1").textContent(), `Peg solitaire puzzles: ${name}`);
  }));

test("a count that does not fit offers one start, the totals, or the command", () =>
  open("#board=english&finish=start", { gigabytes: 2 }, async (page) => {
    await says(page, "#job-fault", /needs about [\d.]+ GB of memory, and the app can use 500 MB/);
    await says(page, "#offers", "Count only start 17");
    assert.equal(await page.locator("#command code").innerText(), "pegcount report --board english --finish start");
    await page.selectOption("#board", "wiegleb45");
    await says(page, "#command code", "wiegleb45");
    assert.equal(await page.locator("#offers button").count(), 0);
  }));

test("an offer is counted at a press, and hints come without a table that does not fit", () =>
  open("#board=square5", { gigabytes: 0.038 }, async (page) => {
    await page.getByRole("button", { name: "Count only the totals" }).click();
    const report = await result(page);
    assert.match(page.url(), /#board=square5&detail=totals$/);
    await reachBoard(report);
    const [, start] = /hole (\d+) empty/.exec(await report.locator("h2:visible").first().innerText());
    assert.deepEqual(await hints(report), countedHints("--board", "square5", "--start", start));
  }));

test("hints that do not fit say so", () =>
  open("#board=square5&detail=totals", { gigabytes: 0.03 }, async (page) => {
    const report = await result(page);
    await reachBoard(report);
    await says(report, "#advice", "more memory than the app can use. Play on");
  }));
