// What a reader does on the page, and the pages that several tests read.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { folder, report } from "./harness.js";

export const triangle = report();
/** Its counts are long, and its chances tiny. */
export const manyGames = report(
  ...["--board", fileURLToPath(new URL("../data/many-games.txt", import.meta.url))],
  ...["--start", "16", "--tables", "core"],
);

/** The largest board that the page counts by itself. */
export const triangle6 = report("--board", "triangle6", "--tables", "core,first_jumps,survival");
writeFileSync(join(folder, "row.txt"), `lattice: square\n${"o ".repeat(64)}`);
/** The most holes that a board can have, in a shape that is quick to count. */
export const row64 = report("--board", "row.txt", "--start", "1,3,4,61,62,64", "--tables", "core");

/** Waits for any count that is under way. */
const counted = (page) => page.locator("[aria-busy=true]").waitFor({ state: "detached" });
export const text = (page, selector) => counted(page).then(() => page.locator(selector).innerText());
export const texts = (page, selector) => counted(page).then(() => page.locator(selector).allTextContents());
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

/** Scrolls to the board, which begins the count, and waits for the answer. */
export async function reachBoard(page) {
  await page.locator("#play").evaluate((it) => it.scrollIntoView());
  await page.locator("#report[aria-busy=false]").waitFor();
}

export async function chooseStart(page, number) {
  await page.locator(`.map a[href="#start-${number}"]`).click();
  await page.locator(`#start-${number} #play`).waitFor();
  await reachBoard(page);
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
