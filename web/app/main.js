// Joins the form, the address and the results. What shows follows from the choices alone, and the address names them.

import { Address } from "../../templates/report/script/address.js";
import { element, partOf, showText } from "../../templates/report/script/view.js";
import { knownBoard, rememberBoard } from "./boards.js";
import { DEFAULTS, addressOf, isSameQuestion, questionKey, readAddress } from "./choices.js";
import { DIED_AT_WORK } from "./crash.js";
import { Cancelled, Engine, Fault, module } from "./engine.js";
import { Prospect } from "./forecast.js";
import { Form } from "./form.js";
import { Job } from "./job.js";
import { byId } from "./page.js";
import { faultsOf, usualStart, withHoleEmpty } from "./question.js";
import { reportResult } from "./results.js";
import { TASKS, countReport } from "./tasks.js";
import { Tools } from "./tools.js";
import { explained } from "./words.js";
/** @import { Choices } from "./choices.js" */
/** @import { Question } from "./question.js" */
/** @import { Result } from "./results.js" */
/** @import { BoardFacts } from "./worker.js" */

/** One byte more than the library reads, so that it refuses a longer file. */
const MOST_FILE_BYTES = 1_000_001;

/** Tells the history's entries that this page wrote from those that it wrote before a reload. */
const VISIT = Math.random();

/** Reads boards and makes forecasts, so that the form answers while another worker counts. */
const formEngine = new Engine();

class App {
  /** @type {Choices} */
  choices = DEFAULTS;
  /** Whether the choices are what could be read of a damaged link. They have no result until the user accepts them. */
  isDamaged = false;
  /** @type {Map<string, { result: Result, lastShown?: number }>} Every finished job, by its question. */
  finished = new Map();
  /** @type {Result | undefined} The one that shows. */
  result;
  /** @type {{ choices: Choices, error: unknown } | undefined} The last job, if it failed or was cancelled. */
  failure;
  /** @type {string | undefined} What the user is in the middle of, such as placing pegs. All of it is one step for Back. */
  gesture;
  /** @type {Promise<{ question: Question, isLong: boolean } | undefined>} The choices as a question, if they are one. */
  checked = Promise.resolve(undefined);

  address = new Address(() => this.arrive({ mayRun: true }));
  form = new Form((change, gesture) => this.change(change, gesture), (file) => this.openFile(file));
  prospect = new Prospect(formEngine, this);
  job = new Job((choices) => this.change(choices));
  tools = new Tools(
    () => addressOf(this.choices),
    (error) => showText(byId("job-fault"), explained("The file could not be made", error)),
  );

  constructor() {
    byId("form").onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
    // The build has written the first report into the page. Its files are made when one is asked for.
    const question = { choices: DEFAULTS, board: /** @type {BoardFacts} */ (knownBoard(DEFAULTS)) };
    const files = () => {
      const engine = new Engine();
      return countReport(question, engine).then((it) => it.files).finally(() => engine.stop());
    };
    this.finished.set(questionKey(DEFAULTS), { result: reportResult(question, partOf(document, ".report"), files, this) });
  }

  /**
   * Shows what the address names. An entry that this page wrote comes back as it was left, and a link is run.
   * @param {{ mayRun: boolean }} options
   */
  async arrive({ mayRun }) {
    const { text, memo } = /** @type {{ text: string, memo?: { visit: number, choices: Choices } }} */ (this.address);
    this.gesture = undefined;
    if (memo?.visit === VISIT) return this.show(memo.choices, { isNewEntry: false });
    const { choices, damage } = readAddress(text);
    if (damage) return this.showDamaged(choices, damage);
    this.show(choices, { isNewEntry: false, isLink: true });
    const isAskedFor = !memo && text !== "";
    if (this.result) return isAskedFor ? this.reveal() : undefined;
    const checked = await this.checked;
    if (!mayRun) showText(byId("app-fault"), "The page closed while it was at work, perhaps for lack of memory. So it has not begun again.");
    else if (checked && !checked.isLong && !this.job.running) await this.run({ takesFocus: false });
  }

  /**
   * @param {Partial<Choices>} change
   * @param {string} [gesture]
   */
  change(change, gesture) {
    const staysWithPuzzles = "task" in change || "show" in change;
    const choices = { ...this.choices, ...(!staysWithPuzzles && { set: 1 }), ...change };
    if (!isSameQuestion(choices, this.choices)) choices.show = this.finished.get(questionKey(choices))?.lastShown;
    const goesOn = gesture !== undefined && gesture === this.gesture;
    const isNewEntry = !goesOn && addressOf(choices) !== addressOf(this.choices);
    this.gesture = goesOn || isNewEntry ? gesture : undefined;
    this.show(choices, { isNewEntry });
  }

  /**
   * @param {Choices} choices
   * @param {{ isNewEntry: boolean, isLink?: boolean }} options
   */
  show(choices, { isNewEntry, isLink = false }) {
    const finished = this.finished.get(questionKey(choices));
    const lacksPart = finished && choices.show !== undefined && !(choices.show >= 1 && choices.show <= finished.result.parts);
    this.choices = lacksPart ? { ...choices, show: undefined } : choices;
    this.isDamaged = false;
    if (finished) finished.lastShown = this.choices.show;
    this.address.write(addressOf(this.choices), { memo: { visit: VISIT, choices: this.choices }, isNewEntry });
    showText(byId("app-fault"), "");
    this.showResult(finished?.result);
    this.checked = this.check({ isLink });
  }

  /**
   * Shows the choices that could be read, with no result, and leaves the link in the address.
   * @param {Choices} choices
   * @param {string} damage
   */
  showDamaged(choices, damage) {
    [this.choices, this.isDamaged] = [choices, true];
    showText(byId("app-fault"), `This link is damaged: ${damage}. Check the choices below before you go on.`);
    this.showResult(undefined);
    this.checked = this.check({ isLink: true });
  }

  /** @param {Result | undefined} result */
  showResult(result) {
    const { button, outcome } = TASKS[this.choices.task];
    if (result !== this.result) {
      this.result?.leave();
      this.tools.show(result?.downloads);
    }
    const shown = result?.element ?? element("p", "wrap detail awaited", `The ${outcome} will show here.`);
    if (!shown.isConnected) byId("result").replaceChildren(shown);
    this.result = result;
    result?.show(this.choices.show);
    document.title = shown.querySelector(".running-title")?.textContent ?? "pegcount: every game of peg solitaire";
    showText(byId("go"), button);
    this.job.showBeside(this.choices);
  }

  /**
   * Shows the choices in the form, with their faults or their forecast. A later check cancels this one.
   * @param {{ isLink: boolean }} options
   * @returns {App["checked"]}
   */
  async check({ isLink }) {
    const { choices, form, prospect } = this;
    if (formEngine.waiting.length > 0) formEngine.stop();
    prospect.clear();
    try {
      // The last board stands in until this one is read, so that a click shows at once.
      form.show(choices, knownBoard(choices) ?? form.board);
      const { board, fault } = await readBoard(choices);
      if (choices !== this.choices) return undefined;
      const settled = board && !this.isDamaged ? settle({ choices, board }, isLink) : choices;
      if (settled !== choices) {
        this.show(settled, { isNewEntry: false });
        return this.checked;
      }
      form.isDrawing ||= isLink && !board && choices.drawing !== undefined;
      form.show(choices, board);
      const faults = board ? faultsOf({ choices, board }) : { board: fault };
      form.showFaults(faults);
      if (!board || Object.keys(faults).length > 0) return void prospect.showUnready();
      const question = { choices, board };
      if (this.result) return { question, isLong: false };
      const failure = this.failure && isSameQuestion(this.failure.choices, choices) ? this.failure.error : undefined;
      const forecast = await prospect.show(question, { running: this.job.running, failure });
      return forecast && { question, ...forecast };
    } catch (error) {
      if (!(error instanceof Cancelled)) showText(byId("job-fault"), explained("The choices could not be checked", error));
      return undefined;
    }
  }

  /** @param {File} file */
  async openFile(file) {
    try {
      const bytes = new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer());
      const facts = await formEngine.run("readFile", file.name, bytes);
      const board = { board: facts.name, drawing: facts.drawing };
      rememberBoard(board, facts);
      this.form.changeBoard(board);
    } catch (error) {
      if (!(error instanceof Cancelled)) showText(byId("board-fault"), explained("This file cannot be used", error));
    }
  }

  /** Shows the result of the choices, and first runs their job unless it has finished or is running. */
  async run({ takesFocus = true } = {}) {
    this.gesture = undefined;
    if (this.isDamaged) this.show(this.choices, { isNewEntry: true, isLink: true });
    if (this.result) return this.reveal(takesFocus);
    const { question } = (await this.checked) ?? {};
    if (!question) return document.querySelector(".fault[id]:not(:empty)")?.scrollIntoView({ block: "nearest" });
    const { choices } = question;
    if (choices !== this.choices || (this.job.running && isSameQuestion(this.job.running, choices))) return;
    const job = this.job.run(question);
    this.failure = undefined;
    this.show(choices, { isNewEntry: false });
    try {
      this.finished.set(questionKey(choices), { result: (await job)(this) });
    } catch (error) {
      this.failure = { choices, error };
    }
    // A result that shows meanwhile is left alone, since a game may be under way in it.
    if (this.result || this.isDamaged) return this.job.showBeside(this.choices);
    this.show(this.choices, { isNewEntry: false });
    if (isSameQuestion(choices, this.choices)) this.reveal(takesFocus);
  }

  reveal(takesFocus = false) {
    if (!this.result) return;
    const main = byId("result");
    if (takesFocus) main.focus({ preventScroll: true });
    const { top, bottom } = partOf(main, ":is(.answer, .heading) h1").getBoundingClientRect();
    if (top < 0 || bottom > innerHeight || this.choices.task !== "report") main.scrollIntoView();
    this.result.reveal?.();
  }
}

/**
 * @param {Choices} choices
 * @returns {Promise<{ board?: BoardFacts, fault: string }>}
 */
async function readBoard(choices) {
  const { board: name, drawing } = choices;
  if (knownBoard(choices)) return { board: knownBoard(choices), fault: "" };
  if (drawing !== undefined && /^lattice: [\w-]+\s*$/.test(drawing)) return { fault: "Click the grid to add holes." };
  try {
    const facts = await (drawing === undefined ? formEngine.run("builtinBoard", name) : formEngine.run("readDrawing", name, drawing));
    return { board: rememberBoard(choices, facts), fault: "" };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // The place of the fault is left out, since the user sees a grid, and no lines.
    return { fault: explained("This board cannot be used", [error.fact, ...error.advice].join("; ")) };
  }
}

/**
 * Fills in the choices that wait for the board: its own name in the place of another that it goes by, and the pegs.
 * @param {Question} question
 * @param {boolean} isLink A link that names no pegs has always meant that hole 1 is empty.
 */
function settle({ choices, board }, isLink) {
  const lacksPegs = choices.task === "position" && !choices.pegs;
  const isAlias = choices.drawing === undefined && choices.board !== board.name;
  if (!lacksPegs && !isAlias) return choices;
  const pegs = lacksPegs ? withHoleEmpty(board, isLink ? 1 : usualStart(board)) : choices.pegs;
  return { ...choices, board: isAlias ? board.name : choices.board, pegs };
}

/** @param {unknown} error */
function showStartFailure(error) {
  showText(byId("app-fault"), explained("The app needs a browser from 2023 or later, and could not start in this one", error));
}

try {
  const app = new App();
  app.arrive({ mayRun: !DIED_AT_WORK });
  module.catch(showStartFailure);
} catch (error) {
  showStartFailure(error);
}
