// Pictures of each state of the app, on three screens and in both themes, and of its printed sheets.
//
// Usage: node screenshots.js FOLDER [STATE...]

import { mkdirSync } from "node:fs";
import { join } from "node:path";

import { APP, done, draw, go, openFile, pick, says, startLink } from "../app/steps.js";
import { launchChromium } from "../browsers.js";
import { poppler } from "../pdf.js";
import { choose, drawn, hole, press, reachBoard } from "../steps.js";

const SCREENS = [[360, 640], [844, 390], [1280, 800]];
const scrollTo = (page, selector) => page.locator(selector).evaluate((it) => it.scrollIntoView());

/** Each state's address, the steps that lead to it, and its options. */
const STATES = {
  "first": ["", done, { prints: true }],
  "no-script": ["", done, { javaScriptEnabled: false }],
  "downloads": ["", (page) => page.locator("#downloads summary").click()],
  "why": ["", (page) => scrollTo(page, ".why .card")],
  "charts": ["", (page) => scrollTo(page, "[data-part=positions]:visible")],
  "game": ["#show=2", (page) => choose(page, "9>2").then(() => hole(page, 7).click()).then(() => reachBoard(page))],
  "search": ["", (page) => press(page, "Search").then(() => press(page, "Step")).then(() => reachBoard(page))],
  "choosing": ["#board=english&finish=&start=5", (page) => pick(page, "finish", 17).then(() => says(page, "#forecast", "takes"))],
  "drawing": ["", (page) => press(page, "Draw").then(() => draw(page, "", "oo")).then(() => says(page, "#forecast", "takes"))],
  "counting": ["#board=english", (page) => says(page, "#offers", "totals").then(() => press(page, "Count")).then(() => page.locator("#job").waitFor())],
  "too-large": ["#board=french", (page) => says(page, "#offers", "o").then(() => scrollTo(page, "#go"))],
  "damaged": ["#board=triangle4&fini", (page) => says(page, "#app-fault", "damaged")],
  "bad-file": ["", (page) => openFile(page, "crooked.txt", "lattice: square\no o o\n o o").then(() => says(page, "#board-fault", "line"))],
  "solved": ["#task=position&pegs=1,2,5,9,14", done, { prints: true }],
  "lost": [startLink("french", 37, 19), done],
  "hint-wait": [startLink("english", 33, 17), (page) => done(page).then(() => scrollTo(page, "#play")).then(() => page.locator("#wait").waitFor())],
  "puzzles": ["", (page) => press(page, "Make puzzles").then(() => go(page)), { prints: true }],
  "english-puzzles": ["#board=english&finish=17&task=puzzles", done, { prints: true }],
};

const [folder, ...chosen] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const browser = await launchChromium();
for (const [name, [address, reach, { prints, ...options } = {}]] of Object.entries(STATES)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  for (const [width, height] of SCREENS) {
    const page = await browser.newPage({ viewport: { width, height }, reducedMotion: "reduce", ...options });
    await page.goto(APP + address);
    await reach(page);
    if (options.javaScriptEnabled !== false) await drawn(page);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${width}-${colorScheme}.png`) });
    }
    if (prints && width === 360) poppler("pdftoppm", ["-r", "70", "-png", "-", join(folder, `print-${name}`)], await page.pdf({ format: "A4" }));
    await page.close();
  }
}
await browser.close();
console.log(`Look at the pictures in ${folder}`);
