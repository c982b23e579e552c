// What a reader does on the page, and the pages that several tests read.

import { fileURLToPath } from "node:url";

import { report } from "./harness.js";

export const triangle = report();
/** Its counts are long, and its chances tiny. */
export const manyGames = report(
  ...["--board", fileURLToPath(new URL("../data/many-games.txt", import.meta.url))],
  ...["--start", "16", "--tables", "core"],
);

export const text = (page, selector) => page.locator(selector).innerText();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const hole = (page, number) => page.locator(`.hole[aria-label^="Hole ${number},"]`);
export const pegs = async (page) => (await texts(page, ".hole.peg")).join(" ");
export const top = async (page, selector) => (await page.locator(selector).boundingBox()).y;

/** Plays jumps such as "4>1 6>4" on the board. */
export async function play(page, jumps) {
  for (const number of jumps.split(/[ >]/)) await hole(page, number).click();
}

/** Plays them from the list under the board. */
export async function choose(page, jumps) {
  for (const jump of jumps.split(" ")) await page.locator(`#choices b:text-is("${jump}")`).click();
}

/** Plays them without the pointer, which is quicker, to reach the position that a test is about. */
export function skipThrough(page, jumps) {
  const clickEach = (list, names) => {
    for (const name of names) [...list.querySelectorAll("b")].find((it) => it.textContent === name).click();
  };
  return page.locator("#choices").evaluate(clickEach, jumps.split(" "));
}

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

export async function chooseStart(page, number) {
  await page.locator(`.map a[href="#start-${number}"]`).click();
  await page.locator(`#start-${number} #play`).waitFor();
}

export async function searchToTheEnd(page) {
  await press(page, "Search");
  await page.selectOption("#speed", "1000000");
  await press(page, "Watch");
  await page.locator("#status", { hasText: /: (solved|no solution)/ }).waitFor();
}

/** The rows of the tables that match, each as the texts of its cells. */
export function rows(page, selector) {
  const read = (all) => all.map((row) => [...row.cells].map((cell) => cell.innerText).filter((it) => it !== ""));
  return page.locator(`${selector} tbody tr:visible`).evaluateAll(read);
}
