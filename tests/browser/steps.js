// What a reader does with a report or a board, on the page and in the app.

/** For a wait on a count that takes seconds. */
export const LONG = { timeout: 120_000 };

/** Waits for any count that is under way. */
const counted = (page) => page.locator("#verdict[aria-busy=true]").waitFor({ state: "detached", ...LONG });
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

/** Comes to the board, which begins the count, and waits for the answer. */
export async function reachBoard(page) {
  await page.locator("#play").evaluate((it) => {
    it.scrollIntoView();
    it.click();
  });
  await page.locator("#verdict[aria-busy=false]").waitFor(LONG);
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

/** Waits until the browser has drawn what was just done. */
export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Those of the elements that are partly off the screen, or under the bar of starts. */
export function outOfView(page, selector) {
  return page.locator(selector).evaluateAll((all) => {
    if (all.length === 0) return ["there is no such element"];
    const bar = document.querySelector("nav");
    const barBox = bar?.getBoundingClientRect();
    const isCovered = ({ top: y, bottom }) => y < barBox.bottom - 1 && bottom > barBox.top + 1;
    const isHidden = (it, box = it.getBoundingClientRect()) =>
      box.top < -1 || box.bottom > innerHeight + 1 || (bar && !bar.contains(it) && isCovered(box));
    return all.filter((it) => isHidden(it)).map((it) => it.id || it.textContent);
  });
}
