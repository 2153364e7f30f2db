// node assemble.mjs CACHE DIST: bundles the scripts, packs the Python, and writes them into one document.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const [cache, dist] = process.argv.slice(2);
const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));
const pyodideFile = (name) => readFileSync(fileURLToPath(import.meta.resolve(`pyodide/${name}`)));
const text = (path) => readFileSync(join(PACKAGE, path), "utf8");

async function bundle(options) {
  const { outputFiles } = await build({
    absWorkingDir: PACKAGE,
    bundle: true,
    write: false,
    minify: true,
    format: "esm",
    charset: "utf8",
    loader: { ".svg": "dataurl" },
    // What a bundler cannot follow would be missing from the page.
    logOverride: { "unsupported-dynamic-import": "error", "empty-glob": "error" },
    ...options,
  });
  return outputFiles[0].text;
}

// The files that the application may name for a screen: it does so by their paths in the package.
function screenFiles(extension) {
  const paths = readdirSync(PACKAGE, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  return paths.filter((path) => /^(ui|games)\//.test(path) && path.endsWith(extension)).sort();
}

async function screens() {
  const scripts = screenFiles(".js").map((path) => `${JSON.stringify(path)}: () => import("./${path}")`);
  const contents = `import { open } from "./browser/shell/carrier.js"; open({${scripts}});`;
  const styles = screenFiles(".css").map(async (path) => [path, await bundle({ entryPoints: [path] })]);
  return JSON.stringify({
    script: await bundle({ stdin: { contents, resolveDir: PACKAGE } }),
    styles: Object.fromEntries(await Promise.all(styles)),
  });
}

async function startPacking() {
  const pyodide = await loadPyodide();
  for (const [folder, source] of Object.entries({ "/wheels": join(cache, "wheels"), "/src": join(PACKAGE, "..") })) {
    pyodide.FS.mkdir(folder);
    pyodide.mountNodeFS(folder, source);
  }
  pyodide.runPython(text("browser/builder/packing.py"));
  return (job, ...parameters) => pyodide.globals.get(job)(...parameters);
}

function cached(name, make) {
  const path = join(cache, name);
  if (!existsSync(path)) {
    writeFileSync(`${path}.draft`, make());
    renameSync(`${path}.draft`, path);
  }
  return readFileSync(path);
}

const gzip = (data) => gzipSync(data, { level: 9 });
const pack = await startPacking();
const wheels = readdirSync(join(cache, "wheels")).map((file) => ({ file, name: file.split("-")[0] }));
const libraries = wheels.map(({ name }) => name);
const worker = await bundle({
  entryPoints: ["browser/worker/main.js"],
  external: ["node:*", "ws"],
  logOverride: {},
});

const parts = {
  "worker.js.gz": gzip(worker),
  "pyodide.asm.wasm.gz": cached("wasm", () => gzip(pyodideFile("pyodide.asm.wasm"))),
  "python_stdlib.zip.gz": cached("stdlib", () => gzip(pack("standard_library").toJs())),
  "chevet.zip.gz": gzip(pack("package", "/src", libraries).toJs()),
  "screens.json.gz": gzip(await screens()),
  ...Object.fromEntries(
    wheels.map(({ file, name }) => [`${name}.tar.xz`, cached(name, () => pack("library", `/wheels/${file}`).toJs())]),
  ),
};

const slots = {
  libraries: wheels.map(({ file }) => file.split("-", 2).join(" ")).join(", "),
  icon: `data:image/svg+xml,${encodeURIComponent(text("ui/chevet.svg"))}`,
  style: `<style>${await bundle({ entryPoints: ["browser/shell/shell.css"] })}</style>`,
  script: `<script>${await bundle({
    entryPoints: ["browser/shell/main.js"],
    format: "iife",
    define: { PHRASES: pack("phrases", "/src") },
  })}</script>`,
  parts: Object.entries(parts)
    .map(
      ([name, data]) =>
        `<script type="application/octet-stream" data-part="${name}">${data.toString("base64")}</script>`,
    )
    .join("\n"),
};
const page = text("browser/shell/page.html").replace(/\{\{(\w+)\}\}/g, (_, slot) => slots[slot]);

// Only a site can have a service worker, or become an app on a Home Screen, whose storage Safari spares.
const manifest = { name: "Chevet", display: "standalone", start_url: "./", icons: [{ src: slots.icon, sizes: "any" }] };
const app = page.replace("</title>", '</title>\n<link rel="manifest" href="manifest.json">');
const register = `<script>navigator.serviceWorker?.register("offline.js").catch(console.warn)</script>\n</body>`;
const digest = JSON.stringify(createHash("sha256").update(page).digest("hex"));
const offline = await bundle({ entryPoints: ["browser/shell/offline.js"], define: { DIGEST: digest } });

mkdirSync(join(dist, "site"), { recursive: true });
writeFileSync(join(dist, "chevet.html"), page);
writeFileSync(join(dist, "site/index.html"), app.replace(/<\/body>(?=\s*<\/html>\s*$)/, register));
writeFileSync(join(dist, "site/manifest.json"), JSON.stringify(manifest));
writeFileSync(join(dist, "site/offline.js"), offline);
console.log(`${join(dist, "chevet.html")} (${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB)`);
