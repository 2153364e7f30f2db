// @ts-check
// A worker that runs Python, seen from the shell: one job at a time.
import { readParts, unzipped } from "./parts.js";

// From file://, a module worker starts only from a data: address. This one is then given its real code,
// as a data: address too, since WebKit lets it import no blob.
const LOADER = `
let jobs;
onmessage = async ({ data: [job, ...parameters] }) => {
  try {
    if (job !== "start") return postMessage({ result: jobs[job](...parameters) });
    const { start } = await import("data:text/javascript;charset=utf-8," + encodeURIComponent(parameters[0]));
    jobs = await start(parameters[1]);
    postMessage({});
  } catch (error) {
    postMessage({ error: String(error) });
  }
};`;

export class Python {
  #worker = new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, { type: "module" });
  /** @type {import("../worker/blocks.js").Files | null} The files that its folder is known to hold. */
  holds = null;
  /** @type {Promise<never>} */
  #broken = new Promise((_, reject) => {
    this.#worker.onerror = (event) => reject(new Error(event.message ?? "Worker"));
  });
  started = Promise.race([this.#broken, this.#start()]);

  constructor() {
    // Whoever calls `hold` hears of it.
    this.started.catch(() => {});
  }

  async #start() {
    const parts = await readParts();
    await this.run("start", await unzipped(parts["worker.js.gz"]).text(), parts);
  }

  /** @param {import("../worker/blocks.js").Files} files */
  async hold(files) {
    await this.started;
    if (this.holds !== files) await this.run("load", files);
    this.holds = files;
  }

  /**
   * @param {unknown[]} job Its name in worker/main.js, then its parameters.
   * @returns {Promise<any>}
   */
  run(...job) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.result));
      this.#worker.postMessage(job);
    });
  }

  stop() {
    this.#worker.terminate();
  }
}
