// The page's end of a worker. A count cannot be interrupted, so to cancel it is to end its worker.

import { byId, element } from "../../templates/report/script/view.js";
/** @import { FaultFacts, Jobs } from "./worker.js" */

/* global WORKER_SCRIPT */
// @ts-expect-error: bundle.js defines it. A page that is opened from disk can start a worker only from a blob.
const WORKER_ADDRESS = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** A job that takes longer than this shows its progress. */
const PATIENCE_MILLISECONDS = 200;

/** The budget of a job: a quarter of the device's memory, where the browser tells it, and at most 2 GB. */
export const MEMORY = Math.min(/** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory ?? 4, 8) * 250e6;

/** @type {ArrayBuffer | undefined} */
let module;

export async function unpackModule() {
  const packed = await fetch(`data:application/gzip;base64,${byId("module").textContent}`);
  module = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** An error of the library, or of the worker that ran it. */
export class Fault extends Error {
  /** @param {FaultFacts} facts */
  constructor({ message, isMemory, bytes }) {
    super(message);
    this.isMemory = isMemory;
    /** The memory that the job needs, where that is known. */
    this.bytes = bytes ?? undefined;
  }
}

export class Cancelled extends Error {
  message = "the count was cancelled";
}

/** Runs jobs in turn, in a worker that it starts when it needs one. */
export class Engine {
  /** @type {Worker | undefined} */
  worker;
  /** @type {{ resolve: (result: any) => void, reject: (error: Error) => void }[]} */
  waiting = [];
  /** @type {HTMLProgressElement | undefined} */
  bar;

  /**
   * @template {keyof Jobs} Name
   * @param {Name} name
   * @param {Parameters<Jobs[Name]>} values
   * @returns {Promise<ReturnType<Jobs[Name]>>}
   */
  run(name, ...values) {
    (this.worker ?? this.start()).postMessage({ name, values });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /**
   * Shows a progress bar and Cancel until this engine's jobs are done.
   * @template Result
   * @param {string} label
   * @param {Promise<Result>} job
   */
  async watch(label, job) {
    // Jobs that wait behind one another share a row.
    if (!this.bar) {
      const [bar, cancel] = [(this.bar = document.createElement("progress")), element("button", "", "Cancel")];
      const row = element("div", "job", element("span", "", label), bar, cancel);
      bar.ariaLabel = label;
      cancel.onclick = () => {
        this.stop();
        byId("go").focus({ preventScroll: true });
      };
      setTimeout(() => this.bar === bar && byId("jobs").append(row), PATIENCE_MILLISECONDS);
    }
    try {
      return await job;
    } finally {
      if (this.waiting.length === 0) this.removeBar();
    }
  }

  removeBar() {
    this.bar?.parentElement?.remove();
    this.bar = undefined;
  }

  /**
   * Ends the worker, which frees its memory, and fails every job that waits.
   * @param {Error} [error]
   */
  stop(error = new Cancelled()) {
    this.worker?.terminate();
    this.worker = undefined;
    this.removeBar();
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }

  start() {
    const worker = (this.worker = new Worker(WORKER_ADDRESS));
    worker.onerror = ({ message }) => this.stop(new Error(message ?? "the browser would not start a worker"));
    worker.onmessage = ({ data }) => {
      if (worker !== this.worker) return;
      if (data.isBroken) this.stop(new Fault(data.fault));
      else if (data.fault) this.waiting.shift()?.reject(new Fault(data.fault));
      else if ("result" in data) this.waiting.shift()?.resolve(data.result);
      else if (data.share === undefined) this.bar?.removeAttribute("value");
      else this.bar?.setAttribute("value", data.share);
    };
    // If this fails, so does the job behind it, with the same error.
    this.run("begin", /** @type {ArrayBuffer} */ (module)).catch(() => {});
    return worker;
  }
}
