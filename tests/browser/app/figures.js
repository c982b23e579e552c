// The downloads are the command line's files, from a fresh build and from the committed one.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { folder, pegcount } from "../harness.js";
import { open } from "./open.js";
import { APP, COMMITTED, done, download, draw, go, pick, press } from "./steps.js";

/** Runs `report`, and returns the folder of its files. */
function written(...options) {
  const out = mkdtempSync(join(folder, "report-"));
  pegcount("report", "--quiet", "--out", out, ...options);
  return out;
}

async function checkTables(page, ...options) {
  const out = written("--files", "csv", ...options);
  const links = await page.locator("#csv-files a").evaluateAll((all) => all.map((link) => link.download));
  assert.deepEqual(links.toSorted(), readdirSync(out).filter((name) => !name.startsWith(".")).sort());
  // Chromium refuses downloads that come as quickly as these would, so each link's file is read in the page.
  for (const name of links.filter((it) => it.endsWith(".csv"))) {
    const text = await page.locator(`a[download="${name}"]`).evaluate((link) => window.blobs.get(link.href).text());
    assert.equal(text, readFileSync(join(out, name), "utf8"), `${name} of ${options.join(" ")}`);
  }
}

/** Keeps the file behind each link that is made from now on. */
function keepBlobs(page) {
  return page.evaluate(() => {
    const create = URL.createObjectURL;
    window.blobs = new Map();
    URL.createObjectURL = (blob) => {
      const address = create(blob);
      window.blobs.set(address, blob);
      return address;
    };
  });
}

/** Counts the chosen board under each kind of goal. */
async function checkEachGoal(page, board, finish, pattern) {
  const mask = `0x${pattern.reduce((bits, hole) => bits | (1 << (hole - 1)), 0).toString(16)}`;
  const goals = { one: [], start: ["--finish", "start"], finish: ["--finish", `${finish}`], leave: ["--leave", "2"], to: ["--to", mask] };
  for (const [goal, options] of Object.entries(goals)) {
    await page.selectOption("#goal", goal);
    await pick(page, goal, ...({ finish: [finish], to: pattern }[goal] ?? []));
    await go(page);
    await checkTables(page, "--board", board, ...options);
  }
}

for (const [board, finish, pattern] of [["triangle5", 13, [1, 11, 15]], ["square4", 2, [6, 7, 10, 11]], ["hoppers13", 7, [1, 3, 11, 13]]]) {
  test(`the CSV files of ${board} are the command line's, under each kind of goal`, () =>
    open(`#board=${board}`, {}, async (page) => {
      await done(page);
      await keepBlobs(page);
      await checkEachGoal(page, board, finish, pattern);
    }));
}

test("so are those of a drawn board, and its totals", () =>
  open("", {}, async (page) => {
    await done(page);
    await keepBlobs(page);
    await press(page, "Draw");
    await page.locator("#clear-holes").click();
    await draw(page, "", " ooo", " oooo", " ooo", "  oo");
    writeFileSync(join(folder, "drawing.txt"), "lattice: triangular\n o o o\no o o o\n o o o\n  o o\n");
    await checkEachGoal(page, "drawing.txt", 5, [1, 12]);
    await page.selectOption("#goal", "one");
    await page.selectOption("#detail", "totals");
    await go(page);
    await checkTables(page, "--board", "drawing.txt", "--totals");
  }));

test("the page, the heat map, the workbook and a table download as the command line writes them", () =>
  open("", {}, async (page) => {
    const out = written();
    await done(page);
    await press(page, "CSV files");
    for (const label of ["Page", "Heat map", "Workbook", "solution_counts.csv"]) {
      const { name, bytes } = await download(page, page.getByRole("link", { name: label, exact: true }));
      assert(bytes.equals(readFileSync(join(out, name))), name);
    }
  }));

test("the committed file is of this version, and gives the same counts", () =>
  open("", { app: COMMITTED }, async (page) => {
    const generator = await page.locator("meta[name=generator]").getAttribute("content");
    assert.equal(generator, `${pegcount("--version").trim()}, by web/build`, "run web/build, and commit its file");
    await done(page);
    await keepBlobs(page);
    await page.selectOption("#board", "hexagon19");
    await page.selectOption("#detail", "totals");
    await go(page);
    await checkTables(page, "--board", "hexagon19", "--totals");
  }));

test("each file is under 2 MB, and holds no path or registry of the machine that built it", () => {
  for (const address of [APP, COMMITTED]) {
    const html = readFileSync(new URL(address), "latin1");
    assert(html.length < 2e6, `${html.length} bytes`);
    const [before, packed, after] = html.split(/id="module">([^<]*)/);
    const text = before + gunzipSync(Buffer.from(packed, "base64")).toString("latin1") + after;
    assert.match(text, /crates\/hashbrown-/);
    for (const trace of [`${process.cwd()}/`, `${homedir()}/`, ".cargo", ".rustup", "registry/src", "index.crates.io"]) {
      assert(!text.includes(trace), trace);
    }
  }
});
