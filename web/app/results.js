// The three kinds of result. Each keeps its elements, and so its games, while another shows.

import { Panel, targetOf } from "../../templates/report/script/panel.js";
import { ReportView, centreChosen, leadTo } from "../../templates/report/script/report.js";
import { pegCount } from "../../templates/report/script/rules.js";
import { element, partOf } from "../../templates/report/script/view.js";
import { plural } from "../../templates/report/script/words.js";
import { addressOf, fileStem, maskOf } from "./choices.js";
import { engineCounter } from "./counter.js";
import { button, parsed } from "./page.js";
import { settingOf } from "./question.js";
/** @import { Choices } from "./choices.js" */
/** @import { Question } from "./question.js" */
/** @import { PuzzleSet, Solved } from "./worker.js" */

/** @typedef {{ label: string, name: string, contents?: () => Promise<BlobPart> }} Download It has no contents if they did not fit. */

/**
 * @typedef {object} Result
 * @property {HTMLElement} element Its first `.running-title` names it.
 * @property {Download[]} downloads
 * @property {number} parts How many holes or puzzles it has to choose from.
 * @property {(part: number | undefined) => void} show Called once it is in the document.
 * @property {() => void} leave
 * @property {() => void} [reveal] Scrolls on to what matters most, where its top is not enough.
 */

/**
 * @typedef {object} Host
 * @property {(change: Partial<Choices>) => void} change
 * @property {() => void} run
 */

/** Each file of a report: its name in the engine, its label, and the end of its name as a download. */
const REPORT_FILES = [
  ["report.xlsx", "Workbook", ".xlsx"],
  ["csv.zip", "CSV files", "-csv.zip"],
  ["csv-decimal-comma.zip", "CSV files with decimal commas", "-csv-decimal-comma.zip"],
  ["report.html", "Web page", ".html"],
  ["heatmap.svg", "Heat map", "-heatmap.svg"],
];

/**
 * @param {Question} question
 * @param {HTMLElement} report
 * @param {File[] | (() => Promise<File[]>)} files Or else what makes them, if they are all sure to fit.
 * @param {Host} host
 * @returns {Result}
 */
export function reportResult(question, report, files, host) {
  const { choices, board } = question;
  const view = new ReportView(report, {
    counter: engineCounter(settingOf(question)),
    linkTo: (show) => addressOf({ ...choices, show }),
    onChoose: (show) => host.change({ show }),
  });
  const downloads = REPORT_FILES.map(([name, label, ending]) => {
    const find = (/** @type {File[]} */ all) => /** @type {File} */ (all.find((file) => file.name === name));
    const contents = Array.isArray(files) ? find(files) && (async () => find(files)) : () => files().then(find);
    return { label, name: fileStem(choices) + ending, contents };
  });
  return { element: report, downloads, parts: board.holes, show: (start) => view.show(start), leave: () => view.leave() };
}

/**
 * @param {Question} question
 * @param {string} markup
 */
function boardOf(question, markup) {
  const holder = parsed(markup);
  const panel = /** @type {Panel} */ (Panel.of(partOf(holder, "#play"), engineCounter(settingOf(question))));
  return { holder, panel, target: targetOf(holder) };
}

/**
 * @param {Question} question
 * @param {Solved} solved
 * @returns {Result}
 */
export function positionResult(question, { board, solution, reason = "" }) {
  const { holder, panel, target } = boardOf(question, board);
  const how = `One way: ${solution?.join(", ")}. Each jump names the hole that a peg leaves and the hole that it reaches.`;
  const heading = element(
    "div",
    "wrap heading",
    element("h1", "", solution ? "This position can be won" : "This position cannot be won"),
    element("p", "detail", solution ? (solution.length > 0 ? how : "It meets the goal as it stands.") : reason),
  );
  const opening = { start: maskOf(question.choices.pegs ?? []), target, solution, wins: solution ? undefined : 0n };
  return {
    element: element("article", "solved", heading, holder),
    downloads: [],
    parts: 0,
    show: () => panel.open(opening),
    leave: () => panel.sleep(),
  };
}

/**
 * @param {Question} question
 * @param {PuzzleSet} puzzles
 * @param {Host} host
 * @returns {Result}
 */
export function puzzlesResult(question, { list, hasMore, board, worksheet, worksheetPage }, host) {
  const { choices } = question;
  const { holder, panel, target } = boardOf(question, board);
  panel.hintsBox.checked = false;
  const another = () => {
    host.change({ set: choices.set + 1 });
    host.run();
  };
  const heading = element(
    "div",
    "wrap heading",
    element("h1", "", `${plural(list.length, "puzzle")} on ${question.board.name}${list.length > 1 ? ", easiest first" : ""}${choices.set > 1 ? ` (set ${choices.set})` : ""}`),
    element(
      "div",
      "row",
      button("Print the worksheet", () => print()),
      hasMore ? button("Another set", another) : element("span", "note", "There are no more puzzles of this kind."),
    ),
  );
  const links = list.map((_, index) => {
    const link = Object.assign(element("a", "", `${index + 1}`), { ariaLabel: `Puzzle ${index + 1}` });
    leadTo(link, addressOf({ ...choices, show: index + 1 }), () => link.ariaCurrent || host.change({ show: index + 1 }));
    return link;
  });
  const bar = element("nav", "", element("div", "wrap", element("div", "", element("span", "", "Puzzle"), ...links)));
  bar.ariaLabel = "The puzzles, easiest first";
  const caption = Object.assign(element("p", "wrap puzzle-caption"), { role: "status" });

  const show = (number = 1) => {
    const { position, grade, solution } = list[number - 1];
    links.forEach((link, index) => (link.ariaCurrent = index + 1 === number ? "true" : null));
    centreChosen(bar);
    caption.textContent = `Puzzle ${number}: ${plural(pegCount(BigInt(position)), "peg")}, grade ${grade}.`;
    panel.open({ start: BigInt(position), target, solution });
  };
  const name = `${fileStem(choices)}-puzzles${choices.set > 1 ? `-${choices.set}` : ""}.html`;
  return {
    element: element("article", "", element("div", "on-paper", parsed(worksheet)), element("div", "on-screen", heading, bar, caption, holder)),
    downloads: [{ label: "Worksheet", name, contents: async () => worksheetPage }],
    parts: list.length,
    show,
    leave: () => panel.sleep(),
    reveal: () => panel.reveal(),
  };
}
