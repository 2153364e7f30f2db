// @ts-check
// The application, for the windows that show it. No answer or view leaves before what it changed is stored.
import { countBackup } from "./backups.js";
import { Python } from "./python.js";
import { say } from "./words.js";

/** @typedef {import("../../ui/transport.js").Message} Message */
/** @typedef {import("../../ui/transport.js").Reply} Reply */
/** @typedef {{ signal?: { aborted: boolean }, onProgress?: (share: number, estimate?: unknown) => void }} Waiting */
/** @typedef {import("./place.js").Place} Place */
/**
 * @typedef {object} Application
 * @property {(place: Place, message: Message, waiting: Waiting) => Promise<Reply>} exchange
 * @property {(place: Place, message: Message, onReply: (reply: Reply) => void, onLink: (up: boolean) => void) => () => void} listen
 * @property {import("../../ui/transport.js").Carrier["backUp"]} [backUp]
 */

/** @param {string} code */
const refusal = (code) => ({ refusal: { code, message: say(code) } });

/** @implements {Application} */
export class Host {
  #python = new Python();
  /** @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();
  /** @type {Map<string, { place: Place, message: Message, onReply: (reply: Reply) => void }>} */
  #followers = new Map();
  #keys = 0;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
  }

  /** Rejects if Python cannot start. */
  ready() {
    return this.#python.started;
  }

  /**
   * A slow question goes back to the end of the line after each slice, and so never holds up a hit.
   * @type {Application["exchange"]}
   */
  async exchange(place, message, { signal, onProgress }) {
    const [key, asked] = [this.#keys++, JSON.stringify({ place, message })];
    for (;;) {
      const reply = await this.#guarded(() => this.#work(key, asked));
      if (reply.progress === undefined) return reply;
      if (signal?.aborted) break;
      onProgress?.(reply.progress, reply.estimate);
    }
    await this.#guarded(() => this.#python.run("drop", key));
    return {};
  }

  /** @type {Application["listen"]} */
  listen(place, message, onReply) {
    const key = String(this.#keys++);
    this.#followers.set(key, { place, message, onReply });
    this.#refresh();
    return () => this.#followers.delete(key);
  }

  /** @type {Application["backUp"]} */
  backUp = (campaign, save) => countBackup(this.store, `${campaign}.chevet`, save);

  /** @param {string} path */
  erase(path) {
    return this.#inTurn(() => this.store.apply(new Map([[path, null]])));
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T>} */
  #inTurn(work) {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /**
   * A worker that fails is replaced by one that starts from the stored files.
   * @type {<T>(work: () => Promise<T>) => Promise<T | Reply>}
   */
  #guarded(work) {
    return this.#inTurn(async () => {
      if (this.store.trouble === "taken") return refusal("taken");
      try {
        await this.#python.hold(this.store.files);
        return await work();
      } catch (error) {
        console.error(error);
        this.#python.stop();
        this.#python = new Python();
        return refusal("crashed");
      }
    });
  }

  /** @type {(key: number, asked: string) => Promise<Reply>} */
  async #work(key, asked) {
    const { text, changes } = await this.#python.run("work", key, asked);
    const reply = JSON.parse(text);
    if (reply.refusal?.code === "server-fault") {
      this.#python.holds = null;
      return refusal("crashed");
    }
    // The views are made while the browser writes. If they fail, the command stands all the same.
    const polled = changes.size ? this.#poll().catch(console.error) : null;
    const [stored, news] = await Promise.all([this.store.apply(changes), polled]);
    this.#python.holds = stored && news !== undefined ? this.store.files : null;
    if (!stored) return refusal(this.store.trouble);
    if (news) this.#deliver(news);
    else if (polled) this.#refresh();
    return reply;
  }

  async #refresh() {
    const failed = await this.#guarded(async () => this.#deliver(await this.#poll()));
    if (failed) for (const { onReply } of [...this.#followers.values()]) onReply(failed);
  }

  /** @returns {Promise<Record<string, Reply>>} */
  async #poll() {
    return JSON.parse(await this.#python.run("poll", JSON.stringify(Object.fromEntries(this.#followers))));
  }

  /** @param {Record<string, Reply>} news */
  #deliver(news) {
    // Each on its own, so that a screen's fault is not taken for the worker's.
    for (const [key, reply] of Object.entries(news)) queueMicrotask(() => this.#followers.get(key)?.onReply(reply));
  }
}
