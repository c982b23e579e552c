// What a user does in the app. APP names the file to test, which is otherwise the committed one.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const COMMITTED = new URL("../../../web/pegcount.html", import.meta.url).href;
export const APP = process.env.APP ? pathToFileURL(resolve(process.env.APP)).href : COMMITTED;

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const done = (page) => page.locator("main[aria-busy=false]").waitFor({ state: "attached", timeout: 120_000 });

/** Waits for the job, and returns the page that it shows. */
export async function result(page) {
  await done(page);
  return page.frameLocator("section:not([hidden]) .frame iframe");
}

/** Presses the form's button, and returns the page of the result. */
export async function go(page) {
  await page.locator("main").evaluate((main) => main.removeAttribute("aria-busy"));
  await page.locator("#go").click();
  return result(page);
}

/** Waits until an element has this text. */
export function says(page, selector, hasText) {
  return page.locator(selector, { hasText }).waitFor();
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

/** Scrolls to a page's playable board, and waits for its hints. */
export async function reachBoard(frame) {
  await frame.locator("#board").scrollIntoViewIfNeeded();
  await frame.locator("#report[aria-busy=false]").waitFor({ timeout: 120_000 });
}

/** Plays jumps such as "4>1 6>4" from the list under the board. */
export async function choose(frame, jumps) {
  for (const jump of jumps.split(" ")) await frame.locator(`#choices b:text-is("${jump}")`).click();
}

/** Each legal jump with its wins, as "4>1 14880". */
export async function hints(frame) {
  await frame.locator("#choices button", { hasText: "win" }).first().waitFor({ timeout: 120_000 });
  return (await frame.locator("#choices button").allTextContents()).map((text) => text.replace(/,| wins?/g, "")).sort();
}
