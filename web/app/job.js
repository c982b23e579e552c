// The one job that runs, and its row in the form: what it is, how far it is, and Cancel.

import { showText } from "../../templates/report/script/view.js";
import { PATIENCE_MILLISECONDS, showProgress } from "../../templates/report/script/wait.js";
import { isSameQuestion } from "./choices.js";
import { hintEngine } from "./counter.js";
import { Cancelled, Engine } from "./engine.js";
import { byId } from "./page.js";
import { TASKS } from "./tasks.js";
/** @import { Choices } from "./choices.js" */
/** @import { Question } from "./question.js" */

export class Job {
  engine = new Engine();
  /** @type {Choices | undefined} Those of the job that runs. */
  running;
  /** @type {Choices | undefined} Those of the job that ended while others showed. Its row stays, so that nothing moves. */
  unseen;

  /** @param {(choices: Choices) => void} onShow Called when the user asks for a job that has ended. */
  constructor(onShow) {
    this.engine.onProgress = (share) => showProgress(byId("job-bar"), share);
    byId("job-button").onclick = () => {
      byId("go").focus({ preventScroll: true });
      if (this.running) this.engine.stop();
      else if (this.unseen) onShow(this.unseen);
    };
  }

  /**
   * Ends any earlier job, which fails as cancelled.
   * @param {Question} question
   */
  async run(question) {
    const { choices } = question;
    if (this.running) this.engine.stop();
    // The job may need the memory of the hints' table.
    hintEngine.stop();
    [this.running, this.unseen] = [choices, undefined];
    showText(byId("job-label"), TASKS[choices.task].doing(question));
    this.showState("", "Cancel");
    const patience = setTimeout(() => {
      byId("job").hidden = false;
      byId("job").scrollIntoView({ block: "nearest" });
    }, PATIENCE_MILLISECONDS);
    let ending = "Done.";
    try {
      return await TASKS[choices.task].run(question, this.engine);
    } catch (error) {
      ending = error instanceof Cancelled ? "" : "This failed.";
      throw error;
    } finally {
      clearTimeout(patience);
      if (this.running === choices) this.end(ending);
    }
  }

  /** @param {string} ending Nothing is said of a job that was cancelled. */
  end(ending) {
    // A new worker holds no memory, and gets ready while the result is read.
    this.engine.stop();
    this.engine.start();
    [this.running, this.unseen] = [undefined, ending ? this.running : undefined];
    this.showState(ending, "Show");
  }

  /**
   * @param {string} ending
   * @param {string} action
   */
  showState(ending, action) {
    showText(byId("job-ending"), ending);
    showText(byId("job-button"), action);
    showProgress(byId("job-bar"), undefined);
    byId("job-bar").hidden = !this.running;
    byId("result").ariaBusy = `${this.running !== undefined}`;
  }

  /** @param {Choices} choices Those that show. */
  showBeside(choices) {
    if (this.unseen && isSameQuestion(this.unseen, choices)) this.unseen = undefined;
    if (!this.running && !this.unseen) byId("job").hidden = true;
  }
}
