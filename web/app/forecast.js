// Says what a job will take or why it failed, and offers smaller ones where it is too large.

import { partOf, showText } from "../../templates/report/script/view.js";
import { goalOptions, isSameQuestion } from "./choices.js";
import { middleHoles } from "./drawing.js";
import { Cancelled, Fault } from "./engine.js";
import { BOARD_FILE } from "./form.js";
import { button, byId } from "./page.js";
import { reportOptions, settingOf, startsOf } from "./question.js";
import { TASKS } from "./tasks.js";
import { duration, explained, size } from "./words.js";
/** @import { Choices } from "./choices.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Question } from "./question.js" */
/** @import { Host } from "./results.js" */

/** The planner's times are those of the native program, and the module takes about this many times as long. */
const SLOWDOWN = 2.5;

/** A longer count waits for the user, even if a link asks for it, and smaller ones are offered beside it. */
const LONG_SECONDS = 20;

/** The memory of a large desktop computer. The program is no way out of a count that needs more. */
const MOST_PROGRAM_BYTES = 64e9;

/** The button that runs the job, and all that is said beside it. */
export class Prospect {
  /**
   * @param {Engine} engine It is stopped when the choices change, which ends any forecast.
   * @param {Host} host
   */
  constructor(engine, host) {
    this.engine = engine;
    this.host = host;
  }

  clear() {
    for (const id of ["forecast", "job-fault", "offers"]) byId(id).replaceChildren();
    byId("command").hidden = true;
    byId("go").ariaDisabled = "false";
  }

  showUnready() {
    byId("go").ariaDisabled = "true";
  }

  /**
   * @param {Question} question
   * @param {{ running?: Choices, failure?: unknown }} jobs The job that runs, and how this question's last one failed.
   * @returns {Promise<{ isLong: boolean } | undefined>} Nothing if the job is refused.
   */
  async show(question, { running, failure }) {
    const { choices } = question;
    const isRunning = running !== undefined && isSameQuestion(running, choices);
    const notes = [failure instanceof Cancelled ? "Cancelled." : ""];
    if (running && !isRunning) notes.push(`Another job is running, and ${TASKS[choices.task].button} would end it.`);
    if (isRunning) this.showUnready();
    showText(byId("forecast"), notes.join(" ").trim());
    if (failure && !(failure instanceof Cancelled)) {
      this.showFailure(question, failure);
      return { isLong: true };
    }
    if (choices.task !== "report") return { isLong: false };
    try {
      const { seconds, bytes } = await this.forecast(question);
      const memory = bytes > 100e6 ? `, and ${size(bytes)} of memory` : "";
      showText(byId("forecast"), [...notes, `This takes ${duration(seconds)}${memory}.`].join(" ").trim());
      const isLong = seconds > LONG_SECONDS;
      if (isLong && !isRunning) this.offerSmallerJobs(question);
      return { isLong };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.showUnready();
      return void this.showFailure(question, error);
    }
  }

  /** @param {Question} question */
  async forecast(question) {
    const { seconds, bytes } = await this.engine.run("forecast", settingOf(question), reportOptions(question));
    return { seconds: seconds * SLOWDOWN, bytes };
  }

  /**
   * @param {Question} question
   * @param {unknown} error
   */
  showFailure(question, error) {
    const { task } = question.choices;
    if (!(error instanceof Fault && error.isMemory)) return showText(byId("job-fault"), explained("This did not work", error));
    showText(byId("job-fault"), `${explained("Too large for the app", error.fact)} ${TASKS[task].smallerJob}`.trim());
    if (task !== "report") return;
    this.offerSmallerJobs(question);
    if (error.bytes && error.bytes <= MOST_PROGRAM_BYTES) showCommand(question);
  }

  /**
   * Shows a button for each smaller count that fits, or else for what needs no count of the board.
   * @param {Question} question
   */
  async offerSmallerJobs(question) {
    // The start that is nearest the middle has the most symmetries, and so is usually the cheapest.
    const [start] = middleHoles(question.board.drawing, startsOf(question));
    const [hasSeveralStarts, isFull] = [startsOf(question).length > 1, question.choices.detail !== "totals"];
    /** @type {(label: string, change: Partial<Choices>) => Promise<boolean>} */
    const offer = (label, change) => this.offerCount(label, question, change);
    try {
      const oneStartFits = hasSeveralStarts && (await offer(`Count only start ${start}`, { starts: [start] }));
      const totalsFit = isFull && (await offer("Count only the totals", { detail: "totals" }));
      if (oneStartFits || totalsFit) return;
      const leastFits = hasSeveralStarts && isFull && (await offer(`Count only the totals of start ${start}`, { starts: [start], detail: "totals" }));
      if (!leastFits) byId("offers").append(button("Solve a position on this board instead", () => this.host.change({ task: "position" })));
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  /**
   * @param {string} label
   * @param {Question} question
   * @param {Partial<Choices>} change
   * @returns {Promise<boolean>} Whether it fits, and so was offered.
   */
  async offerCount(label, question, change) {
    const accept = () => {
      this.host.change(change);
      byId("go").focus({ preventScroll: true });
      this.host.run();
    };
    try {
      const { seconds } = await this.forecast({ ...question, choices: { ...question.choices, ...change } });
      byId("offers").append(button(`${label} (${duration(seconds)})`, accept));
      return true;
    } catch (error) {
      if (error instanceof Fault) return false;
      throw error;
    }
  }
}

/**
 * Shows the command that makes the same report.
 * @param {Question} question
 */
function showCommand(question) {
  const [{ board, drawing, starts }, { isTotals, tables }] = [question.choices, reportOptions(question)];
  const options = [
    `--board ${drawing === undefined ? board : BOARD_FILE}`,
    ...Object.entries(goalOptions(question.choices)).map(([name, value]) => `--${name} ${value}`),
    starts && `--start ${starts}`,
    isTotals && "--totals",
    tables.length > 0 && `--tables ${tables}`,
  ];
  partOf(byId("command"), "code").textContent = `pegcount report ${options.filter(Boolean).join(" ")}`;
  byId("command").hidden = false;
  byId("command-file").hidden = drawing === undefined;
}
