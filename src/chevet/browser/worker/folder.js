// @ts-check
// The data folder as Python sees it, in memory: filled from the stored files, and watched for changes.

/** @typedef {import("../shell/database.js").Files} Files */
/** @typedef {import("../shell/database.js").Changes} Changes */

export const FOLDER = "/chevet";
const CLOCK_STEP_MS = 200;

/**
 * None for a file just written: a browser's clock is coarse, and the next write could bear the same date.
 * @param {{ ino: number, mtime: Date }} stat
 */
const stampOf = ({ ino, mtime }) => (Math.abs(Date.now() - +mtime) > CLOCK_STEP_MS ? `${ino} ${+mtime}` : null);

export class Folder {
  /** @type {Map<string, string | null>} */
  #stamps = new Map();

  /** @param {any} fs Emscripten's file system. */
  constructor(fs) {
    this.fs = fs;
    fs.mkdirTree(FOLDER);
  }

  /** @param {Files} files */
  fill(files) {
    for (const [path] of this.#walk("")) this.fs.unlink(`${FOLDER}/${path}`);
    for (const [path, { bytes, modified }] of files) {
      const whole = `${FOLDER}/${path}`;
      this.fs.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      this.fs.writeFile(whole, bytes, { canOwn: true });
      this.fs.utime(whole, modified, modified);
    }
    this.#stamps = new Map([...this.#walk("")].map(([path, stat]) => [path, stampOf(stat)]));
  }

  /** What may have changed since the last call. */
  changes() {
    /** @type {Changes} */
    const changes = new Map();
    const gone = new Set(this.#stamps.keys());
    for (const [path, stat] of this.#walk("")) {
      gone.delete(path);
      const stamp = stampOf(stat);
      if (stamp && stamp === this.#stamps.get(path)) continue;
      changes.set(path, { bytes: this.fs.readFile(`${FOLDER}/${path}`), modified: +stat.mtime });
      this.#stamps.set(path, stamp);
    }
    for (const path of gone) {
      changes.set(path, null);
      this.#stamps.delete(path);
    }
    return changes;
  }

  /**
   * @param {string} prefix
   * @returns {Generator<[string, { ino: number, mtime: Date }]>}
   */
  *#walk(prefix) {
    for (const name of this.fs.readdir(`${FOLDER}/${prefix}`)) {
      if (name === "." || name === "..") continue;
      const stat = this.fs.stat(`${FOLDER}/${prefix}${name}`);
      if (this.fs.isDir(stat.mode)) yield* this.#walk(`${prefix}${name}/`);
      else yield [prefix + name, stat];
    }
  }
}
