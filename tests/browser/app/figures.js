// The downloads are the command line's files, from a fresh build and from the committed one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { decode } from "../../../web/app/base85.js";
import { folder, pegcount } from "../harness.js";
import { press, text } from "../steps.js";
import { open } from "./open.js";
import { APP, COMMITTED, done, downloadResult, draw, go, pick } from "./steps.js";

/** Runs `report`, and returns the folder of its files. */
function written(...options) {
  const out = mkdtempSync(join(folder, "report-"));
  pegcount("report", "--quiet", "--out", out, ...options);
  return out;
}

/** The files of a folder, by their names. */
function filesOf(path) {
  const names = readdirSync(path).filter((name) => !name.startsWith("."));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(path, name), "utf8")]));
}

async function checkTables(page, ...options) {
  const { bytes } = await downloadResult(page, options.includes("--decimal-comma") ? "CSV files with decimal commas" : "CSV files");
  const unpacked = mkdtempSync(join(folder, "archive-"));
  writeFileSync(`${unpacked}.zip`, bytes);
  execFileSync("python3", ["-m", "zipfile", "--extract", `${unpacked}.zip`, unpacked]);
  assert.deepEqual(filesOf(unpacked), filesOf(written("--files", "csv", ...options)), options.join(" "));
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
      await checkEachGoal(page, board, finish, pattern);
    }));
}

test("so are those of a drawn board, and its totals", () =>
  open("", {}, async (page) => {
    await done(page);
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

test("each download is the command line's file, named by its board and goal", async () => {
  for (const [address, stem, options] of [["", "triangle5-one-peg", []], ["#board=square4&finish=2", "square4-finish-2", ["--board", "square4", "--finish", "2"]]]) {
    await open(address, {}, async (page) => {
      const out = written(...options);
      await done(page);
      for (const [label, ending, file] of [["Web page", ".html", "report.html"], ["Heat map", "-heatmap.svg", "heatmap.svg"], ["Workbook", ".xlsx", "report.xlsx"]]) {
        const { name, bytes } = await downloadResult(page, label);
        assert.equal(name, stem + ending);
        assert(bytes.equals(readFileSync(join(out, file))), name);
      }
      await checkTables(page, ...options, "--decimal-comma");
    });
  }
});

test("a button copies the link of what shows", () =>
  open("#board=triangle4", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await page.locator("nav").getByText("3", { exact: true }).click();
    await press(page, "Copy link");
    await page.getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${APP}#board=triangle4&show=3`);
  }));

test("it carries the licence of each crate whose code it holds", () =>
  open("", {}, async (page) => {
    await page.locator(".licences summary").click();
    const notices = await text(page, ".licences pre");
    const module = gunzipSync(decode(await page.locator("#module").textContent())).toString("latin1");
    const crates = new Set([...module.matchAll(/crates\/([\w-]+)-(\d+\.\d+\.\d+)/g)].map(([, name, version]) => `${name} ${version} (`));
    assert(crates.size > 10);
    assert.deepEqual([...crates].filter((crate) => !notices.includes(crate)), []);
    assert.match(notices, /Permission is hereby granted[^]*Apache License/);
  }));

test("the committed file is of this version, and gives the same counts", () =>
  open("", { app: COMMITTED }, async (page) => {
    const generator = await page.locator("meta[name=generator]").getAttribute("content");
    assert.equal(generator, `${pegcount("--version").trim()}, by web/build`, "run web/build, and commit its file");
    await done(page);
    await page.selectOption("#board-name", "hexagon19");
    await page.selectOption("#detail", "totals");
    await go(page);
    await checkTables(page, "--board", "hexagon19", "--totals");
  }));

test("each file is under 2.2 MB, and holds no path or registry of the machine that built it", () => {
  for (const address of [APP, COMMITTED]) {
    const html = readFileSync(new URL(address), "latin1");
    assert(html.length < 2.2e6, `${html.length} bytes`);
    const [before, packed, after] = html.split(/id="module">([^<]*)/);
    const whole = before + gunzipSync(decode(packed)).toString("latin1") + after;
    assert.match(whole, /crates\/hashbrown-/);
    for (const trace of [`${process.cwd()}/`, `${homedir()}/`, ".cargo", ".rustup", "registry/src", "index.crates.io"]) {
      assert(!whole.includes(trace), trace);
    }
  }
});
