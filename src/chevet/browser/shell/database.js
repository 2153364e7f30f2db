// @ts-check
// The data folder in IndexedDB. Its layout is a stored format: a later page must go on reading it.

/** @typedef {import("../worker/blocks.js").Files} Files */

const TABLES = ["owner", "files", "blocks"];

export class TakenOver extends Error {}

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
 * Reads every file. A `tab` that is given becomes the only one that may write.
 * @param {string} [tab]
 * @returns {Promise<Files>}
 */
export const read = (tab) =>
  transact(async ([owner, files, blocks]) => {
    if (tab) owner.put(tab, "tab");
    /** @type {Files} */
    const found = new Map();
    for (const { path, modified } of await result(files.getAll()))
      found.set(path, { blocks: await result(blocks.getAll(blocksFrom(path, 0))), modified });
    return found;
  });

/**
 * @param {string} tab
 * @param {Files | null} before What is stored now, if that is sure.
 * @param {Files} after
 */
export const write = (tab, before, after) =>
  transact(async ([owner, files, blocks]) => {
    const writer = await result(owner.get("tab"));
    if (writer && writer !== tab) throw new TakenOver();
    // With no owner, the browser's data was wiped under this tab, which still has all of it.
    if (!writer) owner.put(tab, "tab");
    if (!before) for (const table of [files, blocks]) table.clear();
    const stored = (writer && before) || new Map();
    for (const path of new Set([...stored.keys(), ...after.keys()])) {
      const file = after.get(path);
      if (file === stored.get(path)) continue;
      const old = stored.get(path)?.blocks ?? [];
      for (const [index, block] of file?.blocks.entries() ?? [])
        if (block !== old[index]) blocks.put(block, [path, index]);
      blocks.delete(blocksFrom(path, file?.blocks.length ?? 0));
      if (file) files.put({ path, modified: file.modified }, path);
      else files.delete(path);
    }
  });
