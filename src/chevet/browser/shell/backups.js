// @ts-check
// Copies of the campaigns, straight from the store: they need no Python, and so can be had when all else fails.
import { element } from "../../ui/kit/draw.js";
import { recall, remember } from "../../ui/lib.js";
import { saveFile } from "../../ui/saving.js";
import { sizeOf } from "../worker/blocks.js";
import { button } from "./notices.js";
import { say } from "./words.js";

/** @typedef {import("./store.js").Store} Store */

// A campaign, in the bin or not, or the copy made of it before an upgrade.
const CAMPAIGN = /^(?<bin>bin\/)?(?<name>[^/]+)\.chevet(?<older>\.v[\d-]+\.bak)?$/;

/** @type {Record<string, number>} For each file, the date that it bore at its last backup. */
const copied = recall("backed-up", {});

/** @param {Store} store */
export const campaignFiles = (store) => [...store.files].filter(([path]) => CAMPAIGN.test(path));

/** @type {(store: Store, path: string) => boolean} */
export const isBackedUp = (store, path) => copied[path] === store.files.get(path)?.modified;

/** @type {(store: Store, paths: string[]) => boolean} */
export const lacksBackup = (store, paths) => paths.some((path) => CAMPAIGN.test(path) && !isBackedUp(store, path));

/**
 * Runs `save`, and counts the file as backed up, as it was before, only if that worked.
 * @param {Store} store
 * @param {string} path
 * @param {() => Promise<boolean>} save
 */
export async function countBackup(store, path, save) {
  const file = store.files.get(path);
  const saved = await save();
  if (file && saved) {
    copied[path] = file.modified;
    remember("backed-up", copied);
    store.tell();
  }
  return saved;
}

/**
 * @param {Store} store
 * @param {string} path
 */
export async function backUp(store, path) {
  const file = store.files.get(path);
  if (!file) return;
  // Swedish writes a date as the installed edition does in a backup's name.
  const name = `${path.match(CAMPAIGN)?.groups?.name} ${new Date().toLocaleDateString("sv")}.chevet`;
  const copy = new File(file.blocks, name, { type: "application/octet-stream" });
  if (!(await countBackup(store, path, () => saveFile(copy)))) alert(say("not-saved"));
}

/**
 * @param {Store} store
 * @param {(path: string) => Promise<unknown>} [erase]
 */
export function showFiles(store, erase) {
  const list = element("ul", { class: "stack" });
  const language = document.documentElement.lang;

  /** @param {[string, import("../worker/blocks.js").KeptFile]} entry */
  function row([path, { blocks, modified }]) {
    const { bin, name, older } = path.match(CAMPAIGN)?.groups ?? {};
    const facts = [
      (bin || older) && say(bin ? "files.discarded" : "files.older"),
      new Date(modified).toLocaleString(language, { dateStyle: "long", timeStyle: "short" }),
      Math.ceil(sizeOf(blocks) / 1000).toLocaleString(language, { style: "unit", unit: "kilobyte" }),
    ];
    const forGood = () => confirm(say("files.erase.ask", { name })) && erase?.(path).then(draw);
    return element(
      "li",
      { class: "row" },
      element(
        "p",
        {},
        element("strong", {}, name),
        element("small", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
      erase && (bin || older) && button("files.erase", forGood, "danger"),
      button("back-up", () => backUp(store, path)),
    );
  }

  function draw() {
    const files = campaignFiles(store);
    files.sort(([, one], [, other]) => other.modified - one.modified);
    list.replaceChildren(...(files.length ? files.map(row) : [element("li", { class: "row" }, say("files.none"))]));
  }

  const dialog = element("dialog", { class: "card", "aria-label": say("files") });
  dialog.onclose = () => dialog.remove();
  const heading = [element("h2", {}, say("files")), element("p", { class: "muted" }, say("files.hint"))];
  const close = button("close", () => dialog.close());
  dialog.append(element("div", { class: "stack" }, heading, list, close));
  draw();
  document.body.appendChild(dialog).showModal();
}
