// What a user does in the app. APP names the file to test, which is otherwise the committed one.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { LONG, press, texts } from "../steps.js";

export const COMMITTED = new URL("../../../web/pegcount.html", import.meta.url).href;
export const APP = process.env.APP ? pathToFileURL(resolve(process.env.APP)).href : COMMITTED;

/** Waits for a result to show. */
export const done = (page) => page.locator("#result > article").waitFor(LONG);

/** Presses the form's button, and waits for its result. */
export async function go(page) {
  await page.locator("#go").click();
  await done(page);
}

/** Waits until an element has this text. */
export function says(page, selector, hasText, options) {
  return page.locator(selector, { hasText }).first().waitFor(options);
}

export async function pick(page, picker, ...holes) {
  for (const hole of holes) await page.locator(`#${picker} [aria-label="Hole ${hole}"]`).click();
}

/** Clicks the grid wherever these rows have an `o`. */
export async function draw(page, ...rows) {
  for (const [row, line] of rows.entries()) {
    for (const { index } of line.matchAll(/o/g)) await page.getByLabel(`Row ${row + 1}, place ${index + 1}`, { exact: true }).click();
  }
}

export function openFile(page, name, text) {
  return page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Clicks, and returns the name and the bytes of the file that is downloaded. */
export async function download(page, link) {
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return { name: file.suggestedFilename(), bytes: Buffer.concat(await (await file.createReadStream()).toArray()) };
}

/** Downloads a file of the result that shows. */
export async function downloadResult(page, label) {
  await page.locator("#downloads summary").click();
  return download(page, { click: () => press(page, label) });
}

/** Each legal jump with its wins, as "4>1 14880". */
export async function hints(page) {
  return (await texts(page, "#choices button")).map((text) => text.replace(/,| wins?/g, "")).sort();
}

/** The link that solves a board with one hole empty. */
export function startLink(board, holes, empty, ...more) {
  const pegs = Array.from({ length: holes }, (_, index) => index + 1).filter((hole) => hole !== empty);
  return [`#board=${board}`, ...more, "task=position", `pegs=${pegs}`].join("&");
}
