// Joins the form, the address and the tasks.

import { byId } from "../../templates/report/script/view.js";
import { addressOf, readAddress } from "./choices.js";
import { shapeOf } from "./drawing.js";
import { Cancelled, Engine, Fault, unpackModule } from "./engine.js";
import { forecastOf, offerSmallerCounts, showCommand } from "./forecast.js";
import { Form, field } from "./form.js";
import { hintEngine } from "./frame.js";
import { faultsOf } from "./question.js";
import { TASKS } from "./tasks.js";
import { explained, sentence } from "./words.js";
/** @import { Choices } from "./choices.js" */
/** @import { Question } from "./question.js" */
/** @import { BoardFacts } from "./worker.js" */

/** A longer count waits for the user, even if a link asks for it, and smaller ones are offered beside it. */
const LONG_SECONDS = 20;

/** One byte more than the library reads, so that it refuses a longer file. */
const MOST_FILE_BYTES = 1_000_001;

/** One worker reads boards and makes forecasts, so that the form answers while the other counts. */
const [formEngine, jobEngine] = [new Engine(), new Engine()];

/**
 * Choices with the same key have the same result.
 * @param {Choices} choices
 */
function keyOf(choices) {
  return addressOf({ ...choices, show: undefined });
}

class App {
  /** @type {Map<string, string>} For each task that has a result, the key of its choices. */
  results = new Map();
  /** @type {Promise<{ question: Question, isLong: boolean, text: string } | undefined>} The choices as a question with its forecast, if they are one. */
  checked = Promise.resolve(undefined);
  /** Goes up with each job, so that one that was replaced says nothing. */
  jobNumber = 0;

  /** @param {Map<string, BoardFacts>} builtinBoards */
  constructor(builtinBoards) {
    this.builtinBoards = builtinBoards;
    this.choices = readAddress("", builtinBoards).choices;
    this.form = new Form(this.choices, builtinBoards, (change) => this.change(change));
    byId("form").onsubmit = (event) => {
      event.preventDefault();
      this.run({ scrolls: true });
    };
    byId("another").onclick = () => {
      this.change({ seed: this.choices.seed + 1 });
      this.run({ scrolls: false });
    };
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = () => this.openFile();
    byId("print").onclick = () => /** @type {HTMLIFrameElement} */ (byId("worksheet")).contentWindow?.print();
    byId("show-csv").onclick = () => (byId("show-csv").ariaExpanded = `${!byId("csv-files").toggleAttribute("hidden")}`);
    addEventListener("hashchange", () => this.openAddress());
  }

  async openAddress() {
    const { choices, damage } = readAddress(location.hash.slice(1), this.builtinBoards);
    // Back and Forward also step through the starts that the report has shown.
    if (!damage && this.results.has(choices.task) && keyOf(choices) === keyOf(this.choices)) return;
    this.choices = choices;
    const checked = await (this.checked = this.check({ opensEditor: true }));
    if (damage) byId("app-fault").textContent = `This link is damaged: ${damage}. Check the choices below before you go on.`;
    else if (checked && !checked.isLong) await this.run({ scrolls: false });
  }

  async openFile() {
    const [file] = field("file").files ?? [];
    if (!file) return;
    try {
      const bytes = new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer());
      const { name, drawing, note } = await formEngine.run("readFile", file.name, bytes);
      this.form.changeBoard({ board: name, drawing });
      await this.checked;
      if (note) byId("board-note").textContent = sentence(note);
    } catch (error) {
      if (!(error instanceof Cancelled)) byId("board-fault").textContent = explained(error);
    }
    // Otherwise the same file, once mended, could not be opened again.
    field("file").value = "";
  }

  /** @param {Partial<Choices>} change */
  change(change) {
    const { board = this.choices.board, drawing } = change;
    // Back undoes another board or Clear, so that no drawing is lost.
    if (board !== this.choices.board || (drawing && shapeOf(drawing).points.length === 0)) history.pushState(null, "");
    this.choices = { ...this.choices, ...change };
    this.saveAddress();
    this.checked = this.check({ opensEditor: false });
  }

  saveAddress() {
    history.replaceState(null, "", `#${addressOf(this.choices)}`);
  }

  /**
   * Shows the choices, with their faults or their forecast. A later check cancels this one.
   * @param {{ opensEditor: boolean }} options Whether a drawing that is no board is put up for mending.
   */
  async check({ opensEditor }) {
    const { choices, form } = this;
    if (formEngine.waiting.length > 0) formEngine.stop();
    for (const id of ["forecast", "offers", "board-note"]) byId(id).replaceChildren();
    byId("command").hidden = true;
    byId("go").textContent = TASKS[choices.task].button;
    this.showResults();
    try {
      // The last board stands in until this one is read, so that a click shows at once.
      form.show(choices, choices.drawing === undefined ? this.builtinBoards.get(choices.board) : form.board);
      const { board, fault } = await this.readBoard(choices);
      if (choices !== this.choices) return undefined;
      form.isDrawing ||= opensEditor && !board;
      form.show(choices, board);
      const faults = board ? faultsOf({ choices, board }) : { board: fault };
      form.showFaults(faults);
      const isReady = board && Object.keys(faults).length === 0;
      byId("go").ariaDisabled = `${!isReady}`;
      return isReady ? await this.forecast({ choices, board }) : undefined;
    } catch (error) {
      if (!(error instanceof Cancelled)) byId("job-fault").textContent = explained(error);
      return undefined;
    }
  }

  /**
   * @param {Choices} choices
   * @returns {Promise<{ board?: BoardFacts, fault: string }>}
   */
  async readBoard({ board, drawing }) {
    if (drawing === undefined) return { board: this.builtinBoards.get(board), fault: "" };
    if (/^lattice: [\w-]+\s*$/.test(drawing)) return { fault: "Click the grid to add holes." };
    try {
      return { board: await formEngine.run("readDrawing", board, drawing), fault: "" };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const holes = shapeOf(drawing).points.length;
      return { fault: holes > 64 ? `A board can have 64 holes at most, and this has ${holes}. Remove some.` : explained(error) };
    }
  }

  /** @param {Question} question */
  async forecast(question) {
    if (question.choices.task !== "report") return { question, isLong: false, text: "" };
    try {
      const { seconds, mayNotFit, text } = await forecastOf(formEngine, question);
      const isLong = seconds > LONG_SECONDS || mayNotFit;
      byId("forecast").textContent = text;
      if (isLong) this.offerSmallerCounts(question);
      return { question, isLong, text };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      byId("go").ariaDisabled = "true";
      this.showFailure(question, error);
      return undefined;
    }
  }

  /** @param {Question} question */
  offerSmallerCounts(question) {
    const accept = (/** @type {Partial<Choices>} */ change) => {
      this.change(change);
      byId("go").focus({ preventScroll: true });
      this.run({ scrolls: true });
    };
    // It fails only when the choices have changed, and then no offer is wanted.
    offerSmallerCounts(formEngine, question, accept).catch(() => {});
  }

  /**
   * @param {Question} question
   * @param {unknown} error
   */
  showFailure(question, error) {
    const { task, board } = question.choices;
    if (keyOf(question.choices) !== keyOf(this.choices)) {
      if (!(error instanceof Cancelled)) byId("job-fault").textContent = `The earlier job on ${board} failed. ${explained(error)}`;
      return;
    }
    byId("forecast").textContent = error instanceof Cancelled ? "Cancelled." : "";
    if (error instanceof Cancelled) return;
    byId("job-fault").textContent = explained(error, TASKS[task].smallerJob);
    if (task !== "report" || !(error instanceof Fault && error.isMemory)) return;
    this.offerSmallerCounts(question);
    showCommand(question.choices);
  }

  /** @param {{ scrolls: boolean }} options Whether to bring the result into view. */
  async run({ scrolls }) {
    const { question, text = "" } = (await this.checked) ?? {};
    if (!question) return document.querySelector(".fault[id]:not(:empty)")?.scrollIntoView({ block: "nearest" });
    const [number, { task }] = [++this.jobNumber, question.choices];
    // The job may need all the memory that these hold.
    if (jobEngine.waiting.length > 0) jobEngine.stop();
    hintEngine.stop();
    for (const id of ["job-fault", "app-fault"]) byId(id).replaceChildren();
    byId("forecast").textContent = text;
    byId("command").hidden = true;
    const onResult = () => {
      if (number !== this.jobNumber) throw new Cancelled();
      jobEngine.stop();
      this.results.set(task, keyOf(question.choices));
      this.showResults();
    };
    const onShowStart = (/** @type {number} */ show) => {
      if (keyOf(question.choices) !== keyOf(this.choices)) return;
      this.choices.show = show;
      this.saveAddress();
    };
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    main.ariaBusy = "true";
    try {
      await TASKS[task].run(question, { engine: jobEngine, onResult, onShowStart });
      if (scrolls && keyOf(question.choices) === keyOf(this.choices)) this.reveal(task);
    } catch (error) {
      if (number !== this.jobNumber) return;
      jobEngine.stop();
      this.showFailure(question, error);
    }
    if (number === this.jobNumber) main.ariaBusy = "false";
  }

  /** @param {string} task */
  reveal(task) {
    const section = byId(`${task}-result`);
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    if (section.getBoundingClientRect().top > innerHeight / 2) section.scrollIntoView();
  }

  showResults() {
    const { task } = this.choices;
    for (const name of Object.keys(TASKS)) byId(`${name}-result`).hidden = name !== task || !this.results.has(name);
    const isStale = this.results.has(task) && this.results.get(task) !== keyOf(this.choices);
    const note = isStale ? `What follows is for your earlier choices. Press ${TASKS[task].button} to bring it up to date.` : "";
    if (byId("stale").textContent !== note) byId("stale").textContent = note;
  }
}

async function start() {
  await unpackModule();
  // Its worker gets ready while the other reads the boards.
  jobEngine.start();
  const boards = await formEngine.run("builtinBoards");
  await new App(new Map(boards.map((board) => [board.name, board]))).openAddress();
}

start().catch((error) => {
  byId("app-fault").textContent = `The app could not start. It needs a browser from 2023 or later. ${explained(error)}`;
});
