// @ts-check
// The data folder as Python sees it, in memory: filled from the stored files, and watched for changes.
import { changedBlocks, edited, joined } from "./blocks.js";

export const FOLDER = "/chevet";
const CLOCK_STEP_MS = 200;

/**
 * None for a file just written: a browser's clock is coarse, and the next write could bear the same date.
 * @param {{ ino: number, mtime: Date }} stat
 */
const stampOf = ({ ino, mtime }) => (Math.abs(Date.now() - +mtime) > CLOCK_STEP_MS ? `${ino} ${+mtime}` : null);

export class Folder {
  /** @type {Map<string, { stamp: string | null, blocks: import("./blocks.js").Block[] }>} As last reported. */
  #known = new Map();

  /** @param {any} fs Emscripten's file system. */
  constructor(fs) {
    this.fs = fs;
    fs.mkdirTree(FOLDER);
  }

  /** @param {import("./blocks.js").Files} files */
  fill(files) {
    for (const [path] of this.#walk("")) this.fs.unlink(`${FOLDER}/${path}`);
    this.#known.clear();
    for (const [path, { blocks, modified }] of files) {
      const whole = `${FOLDER}/${path}`;
      this.fs.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      this.fs.writeFile(whole, joined(blocks), { canOwn: true });
      this.fs.utime(whole, modified, modified);
      this.#known.set(path, { stamp: stampOf(this.fs.stat(whole)), blocks });
    }
  }

  /** Since the last call. */
  changes() {
    /** @type {import("./blocks.js").Changes} */
    const changes = new Map();
    const gone = new Set(this.#known.keys());
    for (const [path, stat] of this.#walk("")) {
      gone.delete(path);
      const [known, stamp] = [this.#known.get(path), stampOf(stat)];
      if (stamp && stamp === known?.stamp) continue;
      const blocks = changedBlocks(this.#bytes(path), known?.blocks ?? []);
      const edit = { blocks, modified: +stat.mtime };
      if (blocks.length !== known?.blocks.length || blocks.some(Boolean)) changes.set(path, edit);
      this.#known.set(path, { stamp, blocks: edited(known?.blocks, edit).blocks });
    }
    for (const path of gone) {
      changes.set(path, null);
      this.#known.delete(path);
    }
    return changes;
  }

  /**
   * In place: `readFile` would copy the whole campaign at each hit.
   * @param {string} path
   */
  #bytes(path) {
    const { node } = this.fs.lookupPath(`${FOLDER}/${path}`);
    const { buffer, byteOffset, length } = this.fs.filesystems.MEMFS.getFileDataAsTypedArray(node);
    return new Uint8Array(buffer, byteOffset, length);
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
