// Joins the app's page, styles, scripts and module into one file: `node bundle.js FILE`.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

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

const packageId = execFileSync("cargo", ["pkgid", "--package", "pegcount"], { cwd: web, encoding: "utf8" });
/** @type {Record<string, string>} */
const parts = {
  version: packageId.trim().replace(/.*[#@]/, ""),
  style: bundled("app/app.css"),
  module: gzipSync(readFileSync(`${web}generated/engine_bg.wasm`), { level: 9 }).toString("base64"),
  script: bundled("app/main.js", { WORKER_SCRIPT: JSON.stringify(bundled("app/worker.js")) }),
};
const page = readFileSync(`${web}app/index.html`, "utf8").replace(/\{\{ (\w+) \}\}/g, (_, name) => parts[name]);
writeFileSync(process.argv[2], page);
console.log(`${process.argv[2]}: ${Buffer.byteLength(page).toLocaleString("en-US")} bytes`);
