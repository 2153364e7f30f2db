// @ts-check
// Starts Python, then does the shell's jobs, one after another.
import { loadPyodide } from "pyodide";
// @ts-expect-error: it comes with no declarations.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { decoded, unzipped } from "../shell/parts.js";
import { FOLDER, Folder } from "./folder.js";

const LIBRARIES = "/libraries";

/** @param {Record<string, string>} parts */
async function startPython(parts) {
  const chevet = unzipped(parts["chevet.zip.gz"]).then((part) => part.arrayBuffer());
  const archives = Object.keys(parts).filter((name) => name.endsWith(".tar.xz"));
  const libraries = Promise.all(archives.map(async (name) => (await decoded(parts[name])).arrayBuffer()));
  // Pyodide can only fetch its interpreter and its standard library.
  const fetchData = fetch;
  globalThis.fetch = (address) =>
    address instanceof URL && address.protocol === "part:"
      ? unzipped(parts[`${address.pathname.slice(1)}.gz`], "application/wasm")
      : fetchData(address);
  const pyodide = await loadPyodide({
    indexURL: "part:/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  pyodide.FS.mkdir(LIBRARIES);
  for (const [index, archive] of (await libraries).entries())
    pyodide.FS.writeFile(`${LIBRARIES}/${archives[index]}`, new Uint8Array(archive));
  pyodide.unpackArchive(await chevet, "zip", { extractDir: "/code" });
  // Run by its path: importing anything of Chevet already needs a library.
  pyodide.runPython(`
import runpy, sys
sys.path.insert(0, "/code")
sys.meta_path.append(runpy.run_path("/code/chevet/browser/worker/libraries.pyc")["Unpacker"]("${LIBRARIES}", "/code"))`);
  return pyodide;
}

/** @param {Record<string, string>} parts */
export async function start(parts) {
  const pyodide = await startPython(parts);
  const folder = new Folder(pyodide.FS);
  const { Session } = pyodide.pyimport("chevet.browser.worker.session");
  /** @type {any} */
  let session;

  return {
    /** @param {import("../shell/database.js").Files} files */
    load(files) {
      session?.close();
      session?.destroy();
      folder.fill(files);
      session = Session(FOLDER);
    },
    /** @type {(key: number, asked: string) => unknown} */
    work: (key, asked) => ({ reply: session.work(key, asked), changes: folder.changes() }),
    /** @param {number} key */
    drop: (key) => session.drop(key),
    /** @param {string} followers */
    poll: (followers) => session.poll(followers),
  };
}
