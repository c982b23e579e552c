// Bad input gets a plain message beside its cause, and nothing is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { pegcount } from "../harness.js";
import { press, text, texts } from "../steps.js";
import { open } from "./open.js";
import { APP, done, draw, go, openFile, says } from "./steps.js";

const drawnHoles = (page) => page.locator("#editor [aria-checked=true]").count();

test("a drawing with no jump, or with over 64 holes, is refused and kept", () =>
  open(`#board=wide&holes=64&drawing=lattice:+square${"/o+o+o+o+o+o+o+o".repeat(8)}&start=`, {}, async (page) => {
    await says(page, "#starts-fault", "Choose at least one start");
    await press(page, "Draw");
    await draw(page, " o");
    await says(page, "#drawing-fault", /used: the drawing has 65 holes.*64/);
    await page.reload();
    await says(page, "#drawing-fault", "65 holes");
    assert.equal(await drawnHoles(page), 65);

    await page.locator("#clear-holes").click();
    await says(page, "#drawing-fault", "Click the grid to add holes");
    await draw(page, "oo", "oo");
    await says(page, "#drawing-fault", "No jump is possible");
    await page.locator("#go").click({ force: true });
    assert.equal(await page.locator("#result article").count(), 0);
    await page.selectOption("#board-name", "english");
    await page.selectOption("#board-name", { label: "Your own: drawing" });
    await says(page, "#drawing-fault", "No jump is possible");
    assert.equal(await drawnHoles(page), 4);
  }));

test("a damaged link is named, and no other question is answered in its place", () =>
  open("#board=englis", {}, async (page) => {
    await says(page, "#board-fault", /"englis".*try english/);
    for (const [address, part, message] of [
      ["board=triangle4&fini", "app", "“fini=” cannot be read"],
      ["show=4&fini", "app", "“fini=” cannot be read"],
      ["board=../secret.txt", "board", "built-in"],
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
      assert.equal(await page.locator("#result article").count(), 0, address);
    }
  }));

test("a bad file is refused with its line, and a good one is read however it was saved", () =>
  open("#board=line&drawing=lattice:+square/o+o+o+o", {}, async (page) => {
    await done(page);
    await openFile(page, "crooked.txt", "lattice: square\no o o\n o o\n");
    await says(page, "#board-fault", "crooked.txt: line 3, column 2: this hole is off the square lattice");
    await openFile(page, "photo.png", Buffer.alloc(1_200_000));
    await says(page, "#board-fault", "larger than the limit of 1 MB");
    assert.equal(await page.locator("#board-name option:checked").textContent(), "Your own: line");

    const file = "\ufeffLattice: Triangular\r\nremove-jump: 1 2 4\r\nx\r\nxx\r\nxxx\r\nxxxx\r\nxxxxx\r\n";
    await openFile(page, "one-way.txt", Buffer.from(file, "utf16le"));
    await page.waitForURL(/board=one-way/);
    await page.reload();
    await done(page);
    assert.match(await page.locator("#start-4 .figures").textContent(), /603,040[^]*29,449/);
  }));

test("a name from a file or a link stays text", () =>
  open("", {}, async (page) => {
    const name = "<img src=x onerror=alert(1)>&\"'";
    await done(page);
    await openFile(page, `${name}.txt`, "lattice: square\no o o o o o");
    await page.waitForURL(/board=%3Cimg/);
    await page.reload();
    assert.equal(await text(page, ".eyebrow b"), name);
    assert.equal(await page.title(), `Peg solitaire on ${name}, goal: one peg`);
    assert.equal(await page.locator("#board-name option:checked").textContent(), `Your own: ${name}`);
    await press(page, "Make puzzles");
    await page.fill("#fewest", "2");
    await go(page);
    await says(page, ".heading h1", name);
    assert.equal(await page.locator(".worksheet h1").textContent(), `Peg solitaire puzzles: ${name}`);
  }));

test("a board's other names open it, in any letter case", async () => {
  for (const [name, board] of [["cracker-barrel", "triangle5"], ["Triangle4", "triangle4"]]) {
    await open(`#board=${name}`, {}, async (page) => {
      assert.equal(await text(page, ".eyebrow b"), board);
      assert.match(page.url(), new RegExp(`#board=${board}$`));
    });
  }
});

test("a title above a board file is named, and is not taken for holes", () =>
  open("", {}, async (page) => {
    await openFile(page, "mine.txt", "My own board\nlattice: square\no o o o\n");
    await says(page, "#board-fault, #board-note", /title/);
    assert.doesNotMatch(await text(page, ".fields"), /holes: /);
  }));

test("a count that does not fit offers what does, and a command only if the program takes it", () =>
  open("#board=english&finish=start", { gigabytes: 2 }, async (page) => {
    await says(page, "#job-fault", /needs about [\d.]+ GB.* 500/);
    await says(page, "#offers", "Count only start 17");
    const command = await text(page, "#command code");
    assert.equal(command, "pegcount report --board english --finish start");
    pegcount(...command.split(" ").slice(1), "--dry-run");
    for (const board of ["wiegleb45", "triangle10"]) {
      await page.selectOption("#board-name", board);
      await says(page, "#offers", "Solve a position");
      assert.equal((await texts(page, "#offers button")).length, 1);
      assert(await page.locator("#command").isHidden());
      assert.doesNotMatch(await text(page, "#job-fault"), /raise|--|engine|budget;/);
    }
    await page.locator("#offers button").click();
    await page.waitForURL(/task=position/);
  }));

test("an option that does not apply is not in its list, since Safari shows a hidden one", () =>
  open("", {}, async (page) => {
    assert.deepEqual(await texts(page, "#detail option"), ["Full", "Totals only"]);
    assert.equal(await page.locator("option[hidden], option:empty").count(), 0);
    await page.selectOption("#board-name", "square5");
    assert.deepEqual(await texts(page, "#detail option"), ["Full", "Full, explained", "Totals only"]);
  }));

test("a page that died at work does not run its link again, and an ordinary reload does", () =>
  open("#board=english&start=17", {}, async (page) => {
    await page.locator("#job").waitFor();
    await page.reload();
    await page.locator("#job").waitFor();
    // A page that dies hears of no pagehide, so what it has stored by then stays.
    await page.evaluate(() => (Storage.prototype.removeItem = () => {}));
    await page.reload();
    await says(page, "#app-fault", "closed while it was at work");
    assert.equal(await page.locator("#result[aria-busy=true]").count(), 0);
    await page.locator("#go").click();
    await page.locator("#job").waitFor();
  }));
