// @ts-check
// The files of the data folder, and whether the browser has them. It tells of each change with a "change" event.
import { edited } from "../worker/blocks.js";
import { read, TakenOver, write } from "./database.js";

/** @typedef {import("../worker/blocks.js").Files} Files */

export class Store extends EventTarget {
  tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Files} A new map at each change. */
  files = new Map();
  /** @type {Files | null} What the browser has, if it lets us know. */
  #stored = null;
  /** A write that failed for no known reason may have been done: the next one starts afresh. */
  #inDoubt = false;
  /** @type {"" | "refused" | "full" | "failed" | "taken"} */
  trouble = "";
  /** The GM has chosen to play on, with nothing stored. */
  atOwnRisk = false;
  /** The browser has promised not to erase the files to make room. */
  lasting = false;

  async open() {
    try {
      this.files = this.#stored = await read(this.tab);
    } catch {
      this.trouble = "refused";
    }
    this.lasting = await Promise.resolve(navigator.storage?.persisted()).then(Boolean, () => false);
  }

  /** For a page that cannot start: a tab that is playing goes on. */
  async look() {
    this.files = this.#stored = await read().catch(() => this.files);
  }

  /** The paths of what would be lost with this tab. */
  get unstored() {
    return [...this.files.keys()].filter((path) => this.files.get(path) !== this.#stored?.get(path));
  }

  /**
   * Gives false, with nothing changed, if they could not be stored.
   * @param {import("../worker/blocks.js").Changes} changes
   */
  async apply(changes) {
    if (!changes.size) return true;
    const files = new Map(this.files);
    for (const [path, edit] of changes) {
      if (edit) files.set(path, edited(files.get(path)?.blocks, edit));
      else files.delete(path);
    }
    await this.#write(files);
    const accepted = this.#stored === files || (this.atOwnRisk && this.trouble !== "taken");
    if (accepted) this.files = files;
    this.tell();
    return accepted;
  }

  /** @param {Files} files */
  async #write(files) {
    if (!this.#stored) return;
    /** @type {Store["trouble"]} */
    let trouble = "";
    try {
      await write(this.tab, this.#inDoubt ? null : this.#stored, files);
      this.#stored = files;
      this.atOwnRisk = this.#inDoubt = false;
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      trouble = error instanceof TakenOver ? "taken" : full ? "full" : "failed";
      this.#inDoubt ||= trouble === "failed";
    }
    // The news of another tab may have come meanwhile.
    if (this.trouble !== "taken") this.trouble = trouble;
  }

  /** Firefox puts the question to the GM. */
  async askToLast() {
    this.lasting = await Promise.resolve(navigator.storage?.persist()).then(Boolean, () => false);
    this.tell();
  }

  playOn() {
    this.atOwnRisk = true;
    this.tell();
  }

  giveWay() {
    this.trouble = "taken";
    this.tell();
  }

  tell() {
    this.dispatchEvent(new Event("change"));
  }
}
