// @ts-check
// Starts Python, then does the shell's jobs, one after another.
import { loadPyodide } from "pyodide";
// @ts-expect-error: it comes with no declarations.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { decoded, unzipped } from "../shell/parts.js";
import { FOLDER, Folder } from "./folder.js";

const PARTS = "part:/";
const LIBRARIES = "/libraries";

/**
 * In a browser too old for it, Pyodide only logs a warning, and waits for ever.
 * @returns {Promise<never>}
 */
const refusalToCompile = () =>
  new Promise((_, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiateStreaming(source, imports);
      instance.catch(reject);
      return instance;
    };
  });

/** @param {Record<string, string>} parts */
async function startPython(parts) {
  // Pyodide can only fetch its interpreter and its standard library, and nothing else is ever fetched.
  globalThis.fetch = async (address) =>
    unzipped(parts[`${String(address).slice(PARTS.length)}.gz`], "application/wasm");
  const lockFileContents = JSON.stringify({ info, packages: {} });
  const [pyodide, chevet] = await Promise.all([
    Promise.race([refusalToCompile(), loadPyodide({ indexURL: PARTS, createPyodideModule, lockFileContents })]),
    unzipped(parts["chevet.zip.gz"]).arrayBuffer(),
  ]);
  pyodide.FS.mkdir(LIBRARIES);
  for (const [name, part] of Object.entries(parts))
    if (name.endsWith(".tar.xz")) pyodide.FS.writeFile(`${LIBRARIES}/${name}`, decoded(part), { canOwn: true });
  pyodide.unpackArchive(chevet, "zip", { extractDir: "/code" });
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
    /** @param {import("./blocks.js").Files} files */
    load(files) {
      session?.close();
      session?.destroy();
      folder.fill(files);
      session = Session(FOLDER);
    },
    /** @type {(key: number, asked: string) => unknown} */
    work: (key, asked) => ({ text: session.work(key, asked), changes: folder.changes() }),
    /** @param {number} key */
    drop: (key) => session.drop(key),
    /** @param {string} followers */
    poll: (followers) => session.poll(followers),
  };
}
