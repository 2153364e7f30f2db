// @ts-check
// The data folder in IndexedDB. A file is cut into blocks, so that a hit costs as little in an old campaign as in a new one.

/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, modified: number }} KeptFile */
/** @typedef {Map<string, KeptFile>} Files */
/** @typedef {Map<string, KeptFile | null>} Changes A file that is gone is null. */

const BLOCK = 16384;
const TABLES = ["owner", "files", "blocks"];

export class TakenOver extends Error {}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
export function sameBytes(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const request = indexedDB.open("chevet", 1);
  request.onupgradeneeded = () => {
    for (const table of TABLES) request.result.createObjectStore(table);
  };
  return result(request);
}

/**
 * All of `work` is on the disk when this ends, or none of it.
 * @template T
 * @param {(tables: IDBObjectStore[]) => Promise<T>} work
 */
async function transact(work) {
  // Not kept open: a browser may close a connection behind a tab that sleeps.
  const connection = await connect();
  const transaction = connection.transaction(TABLES, "readwrite", { durability: "strict" });
  connection.close();
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const done = work(TABLES.map((table) => transaction.objectStore(table))).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([done, ended]))[0];
}

/**
 * @param {string} path
 * @param {number} first
 */
const blocksFrom = (path, first) => IDBKeyRange.bound([path, first], [path, Number.POSITIVE_INFINITY]);

/**
 * Reads every file, and makes `tab` the only one that may write from then on.
 * @param {string} tab
 * @returns {Promise<Files>}
 */
export const claim = (tab) =>
  transact(async ([owner, files, blocks]) => {
    owner.put(tab, "tab");
    /** @type {Files} */
    const found = new Map();
    for (const { path, size, modified } of await result(files.getAll())) {
      const bytes = new Uint8Array(size);
      const stored = await result(blocks.getAll(blocksFrom(path, 0)));
      for (const [index, block] of stored.entries()) bytes.set(block, index * BLOCK);
      found.set(path, { bytes, modified });
    }
    return found;
  });

/**
 * @param {string} tab
 * @param {Files} before What is stored now.
 * @param {Files} after
 */
export const write = (tab, before, after) =>
  transact(async ([owner, files, blocks]) => {
    const writer = await result(owner.get("tab"));
    if (writer && writer !== tab) throw new TakenOver();
    // With no owner, the browser's data was wiped under this tab, which still has all of it.
    if (!writer) owner.put(tab, "tab");
    const stored = writer ? before : new Map();
    for (const path of new Set([...stored.keys(), ...after.keys()])) {
      const file = after.get(path);
      if (file === stored.get(path)) continue;
      const bytes = file?.bytes ?? new Uint8Array();
      const old = stored.get(path)?.bytes ?? new Uint8Array();
      for (let start = 0; start < bytes.length; start += BLOCK) {
        const block = bytes.subarray(start, start + BLOCK);
        if (!sameBytes(block, old.subarray(start, start + BLOCK))) blocks.put(block.slice(), [path, start / BLOCK]);
      }
      blocks.delete(blocksFrom(path, Math.ceil(bytes.length / BLOCK)));
      if (file) files.put({ path, size: bytes.length, modified: file.modified }, path);
      else files.delete(path);
    }
  });
