// Joins the app's page, styles, scripts, first report and module into one file: `node bundle.js FILE`.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { encode } from "./app/base85.js";
import { Question, ReportChoice, builtinBoards, initSync } from "./generated/engine.js";

const { buildSync } = createRequire(new URL("../tests/browser/", import.meta.url))("esbuild");
const web = fileURLToPath(new URL(".", import.meta.url));

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 * @returns {string}
 */
function bundled(entry, define) {
  const options = { absWorkingDir: web, bundle: true, minify: true, write: false, logLevel: "error" };
  return buildSync({ ...options, entryPoints: [entry], define }).outputFiles[0].text.trim();
}

/**
 * The report of the app's default choices, counted by the module that goes into the file.
 * @param {import("./app/worker.js").BoardFacts} board
 * @returns {string}
 */
function firstReport({ name, drawing, holes }) {
  const everyStart = (1n << BigInt(holes)) - 1n;
  return new Question(name, drawing, 1n << 30n).count(everyStart, new ReportChoice(false, []), "").fragment;
}

const module = readFileSync(`${web}generated/engine_bg.wasm`);
globalThis.reportProgress = () => {};
initSync({ module });
const boards = builtinBoards();
const packageId = execFileSync("cargo", ["pkgid", "--package", "pegcount"], { cwd: web, encoding: "utf8" });
const notices = ["LICENSE-MIT", "LICENSE-THIRD-PARTY"].map((name) => readFileSync(`${web}../${name}`, "utf8"));
/** @type {Record<string, string>} */
const parts = {
  version: packageId.trim().replace(/.*[#@]/, ""),
  style: bundled("app/app.css"),
  report: firstReport(JSON.parse(boards).find(({ name }) => name === "triangle5")),
  script: bundled("app/main.js", { WORKER_SCRIPT: JSON.stringify(bundled("app/worker.js")), BUILTIN_BOARDS: boards }),
  notices: notices.join("\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  module: encode(gzipSync(module, { level: 9 })),
};
const page = readFileSync(`${web}app/index.html`, "utf8").replace(/\{\{ (\w+) \}\}/g, (_, name) => parts[name]);
writeFileSync(process.argv[2], page);
console.log(`${process.argv[2]}: ${Buffer.byteLength(page).toLocaleString("en-US")} bytes`);
