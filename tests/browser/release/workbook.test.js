// A workbook from the app, opened in a spreadsheet program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { open } from "../app/open.js";
import { done, downloadResult } from "../app/steps.js";
import { folder } from "../harness.js";
import { texts } from "../steps.js";

/** Every sheet to a file of its own, with tabs between the cells, each as it shows. */
const FILTER = "csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,true,false,false,-1";

test("LibreOffice shows every digit of counts that a double cannot hold", () =>
  open("#board=english&finish=17&start=17", {}, async (page) => {
    await done(page);
    const counts = (await texts(page, ".start dd")).slice(0, 2).map((count) => count.replaceAll(",", ""));
    assert.deepEqual(counts.map((count) => BigInt(count) > 2n ** 53n), [true, true]);
    writeFileSync(join(folder, "english.xlsx"), (await downloadResult(page, "Workbook")).bytes);
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
    execFileSync("localc", [profile, "--headless", "--convert-to", FILTER, "english.xlsx"], { cwd: folder });
    const [header, row] = readFileSync(join(folder, "english-solution_counts.csv"), "utf8").split("\n").map((line) => line.split("\t"));
    assert.deepEqual(["games_exact", "wins_exact"].map((name) => row[header.indexOf(name)].replaceAll(",", "")), counts);
  }));
