// The page's end of a worker. A count cannot be interrupted, so to cancel it is to end its worker.

import { partOf } from "../../templates/report/script/view.js";
import { decode } from "./base85.js";
import { noteWork } from "./crash.js";
/** @import { FaultFacts, Jobs } from "./worker.js" */

/* global WORKER_SCRIPT */
// @ts-expect-error: bundle.js defines it. A page that is opened from disk can start a worker only from a blob.
const WORKER_ADDRESS = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** The budget of a job: a quarter of the device's memory, where the browser tells it, and at most 2 GB. */
export const MEMORY = Math.min(/** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory ?? 4, 8) * 250e6;

/** The module comes last in the file, after this script, so that the first screen does not wait for it. */
export const module = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(() => {
  const packed = new Blob([decode(partOf(document, "#module").textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
});

/** An error of the library, or of the worker that ran it. */
export class Fault extends Error {
  /** @param {FaultFacts} facts */
  constructor({ message, fact = message, advice = [], isMemory, bytes }) {
    super(message);
    /** What went wrong, without its place or any advice. */
    this.fact = fact;
    this.advice = advice;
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
  /** @type {(share: number | undefined) => void} Gets the share of the job that is done, where that is known. */
  onProgress = () => {};

  /**
   * @template {keyof Jobs} Name
   * @param {Name} name
   * @param {Parameters<Jobs[Name]>} values
   * @returns {Promise<ReturnType<Jobs[Name]>>}
   */
  run(name, ...values) {
    const worker = this.worker ?? this.start();
    module.then(() => worker.postMessage({ name, values }), (error) => this.stop(error));
    noteWork(this, true);
    const job = new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
    return job.finally(() => noteWork(this, this.waiting.length > 0));
  }

  /**
   * Ends the worker, which frees its memory, and fails every job that waits.
   * @param {Error} [error]
   */
  stop(error = new Cancelled()) {
    this.worker?.terminate();
    this.worker = undefined;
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
      else this.onProgress(data.share);
    };
    // A failure to unpack it is the failure of the job that comes next.
    module.then((bytes) => worker.postMessage({ module: bytes }), () => {});
    return worker;
  }
}
