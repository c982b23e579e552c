// The three things that the app does. Each runs its job, and shows the result in its own section.

import { pegCount } from "../../templates/report/script/rules.js";
import { byId, element } from "../../templates/report/script/view.js";
import { plural } from "../../templates/report/script/words.js";
import { holesUpTo, maskOf } from "./choices.js";
import { Engine } from "./engine.js";
import { showDownloads } from "./files.js";
import { HINTS_LABEL, hintEngine, showPage } from "./frame.js";
import { pegsOf, settingOf, startsOf, tablesOf } from "./question.js";
import { sentence } from "./words.js";
/** @import { Question } from "./question.js" */

/**
 * @typedef {object} Host
 * @property {Engine} engine
 * @property {() => void} onResult Called once the job is done, just before its section is filled.
 * @property {(start: number) => void} onShowStart Called when the reader turns to a start of the report.
 */

/** @type {Record<string, string | undefined>} */
const FILE_LABELS = { "report.xlsx": "Workbook", "report.html": "Page", "heatmap.svg": "Heat map" };

/** Makes the page of each puzzle, whatever job is running. */
const pageEngine = new Engine();

/**
 * @param {Question} question
 * @param {Host} host
 */
async function report(question, { engine, onResult, onShowStart }) {
  const [setting, starts, { board, choices }] = [settingOf(question), startsOf(question), question];
  const job = engine.run("report", setting, maskOf(starts), tablesOf(question));
  const files = await engine.watch(`Counting the games of ${board.name}`, job);
  const html = await /** @type {File} */ (files.find(({ name }) => name === "report.html")).text();
  onResult();
  showDownloads(byId("main-files"), files.filter(({ name }) => FILE_LABELS[name]).map((file) => [`${FILE_LABELS[file.name]}`, file]));
  showDownloads(byId("csv-files"), files.filter(({ name }) => !FILE_LABELS[name]).map((file) => [file.name, file]));
  byId("no-workbook").hidden = files.some(({ name }) => name === "report.xlsx");
  const page = await showPage(byId("report-result"), html, setting, { title: `The report on ${board.name}` });
  byId("print-report").onclick = () => page.print();

  // The page's own advice is for the command line.
  const advice = "To see why a start is hard, set Report to “Full, with survival” and count again.";
  page.document.querySelector(".no-survival")?.replaceChildren(board.tables.includes("survival") ? advice.replace(", with survival", "") : advice);
  if (choices.show && starts.includes(choices.show)) page.location.hash = `start-${choices.show}`;
  page.addEventListener("hashchange", () => {
    const [, start] = /^#start-(\d+)$/.exec(page.location.hash) ?? [];
    if (start) onShowStart(Number(start));
  });
  if (starts.length > 1) return;
  // With one start there is no doubt which game will be played, so its hints are counted while the report is read.
  const start = maskOf(holesUpTo(board.holes)) ^ maskOf(starts);
  const goal = { target: choices.goal === "start" ? maskOf(starts) : setting.target, pegs: setting.pegs };
  // A failure shows on the board, if a hint is ever asked for.
  hintEngine.watch(HINTS_LABEL, hintEngine.run("prepareHints", { ...setting, ...goal }, start)).catch(() => {});
}

/**
 * @param {Question} question
 * @param {Host} host
 */
async function position(question, { engine, onResult }) {
  const [setting, pegs] = [settingOf(question), maskOf(pegsOf(question))];
  const { solution, obstacle = "" } = await engine.watch("Looking for a solution", engine.run("solve", setting, pegs));
  const html = await engine.run("positionPage", setting, pegs);
  onResult();
  const how = `One way, with each jump as the hole that a peg leaves and the hole that it reaches: ${solution?.join(", ")}.`;
  byId("verdict").textContent = solution ? "This position can be won" : "This position cannot be won";
  byId("reason").textContent = solution ? (solution.length > 0 ? how : "It meets the goal as it stands.") : sentence(obstacle);
  await showPage(byId("position-result"), html, setting, { title: "The board to play on", solution });
}

/**
 * @param {Question} question
 * @param {Host} host
 */
async function puzzles(question, { engine, onResult }) {
  const [setting, { count, fewest, most, unique, seed }] = [settingOf(question), question.choices];
  const job = engine.run("puzzles", setting, { count, fewest, most: Math.min(most, question.board.holes), unique, seed });
  const { list, worksheet } = await engine.watch("Making puzzles", job);
  if (list.length === 0) throw new Error("there is no such puzzle on this board. Try other numbers of pegs, or another goal");
  onResult();
  const heading = list.length < count ? `Only ${plural(list.length, "such puzzle")}` : plural(list.length, "puzzle");
  byId("puzzles-heading").textContent = `${heading} on ${setting.name}${list.length > 1 ? ", easiest first" : ""}`;
  byId("another").hidden = list.length < count;
  /** @type {HTMLIFrameElement} */ (byId("worksheet")).srcdoc = worksheet;
  showDownloads(byId("worksheet-file"), [["Download it", new File([worksheet], "worksheet.html")]]);

  const open = async (/** @type {number} */ index) => {
    const { grade, solution } = list[index];
    const pegs = BigInt(list[index].position);
    const html = await pageEngine.run("positionPage", setting, pegs);
    buttons.forEach((button, other) => (button.ariaPressed = `${other === index}`));
    byId("puzzle-caption").textContent = `Puzzle ${index + 1} has ${plural(pegCount(pegs), "peg")}. Its difficulty is ${grade} of 5.`;
    await showPage(byId("puzzles-result"), html, setting, { title: `Puzzle ${index + 1}`, solution, hints: false });
  };
  const buttons = list.map((_, index) =>
    Object.assign(element("button", "", `${index + 1}`), { ariaLabel: `Puzzle ${index + 1}`, onclick: () => open(index) }),
  );
  byId("puzzle-list").replaceChildren(...buttons);
  await open(0);
}

/** For each task: its job, the name of the button that runs it, and what would take less memory. */
export const TASKS = {
  report: { run: report, button: "Count", smallerJob: "" },
  position: { run: position, button: "Solve", smallerJob: "Try a position with fewer pegs." },
  puzzles: { run: puzzles, button: "Make", smallerJob: "Lower “Most pegs”." },
};
