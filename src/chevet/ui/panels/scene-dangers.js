// @ts-check
// On request, the chance that each prepared scene fells a hero.
import { h } from "../kit/draw.js";
import { quietButton, row } from "../kit/widgets.js";
import { call } from "../transport.js";
import { asker } from "./odds/asker.js";
import { say } from "./odds/words.js";

/** One after the other, each shown as it comes. @param {string[]} names @param {import("../transport.js").Waiting} waiting */
async function workOut(names, { signal, onProgress }) {
  /** @type {{name: string, text: string}[]} */
  let found = [];
  for (const name of names) {
    const report = (share = 0) => onProgress?.((found.length + share) / names.length);
    const { text } = await call("scene-danger", { name }, { signal, onProgress: report }).catch(({ message }) => ({
      text: message,
    }));
    found = [...found, { name, text }];
    if (found.length < names.length) onProgress?.(found.length / names.length, found);
  }
  return found;
}

/** @param {() => {name: string}[]} scenes */
export function sceneDangers(scenes) {
  const ask = asker(workOut, 0, { working: say("working"), stopped: say("cancelled") });
  let isWanted = false;
  return () => {
    const names = scenes().map(({ name }) => name);
    if (!names.length) return null;
    if (!isWanted) return row(quietButton("chart", say("scene.ask"), () => (isWanted = true)));
    const { answer = [], status, busy } = ask(names);
    const lines = answer.map(({ name, text }) =>
      h("p", { class: "odds-verdict", role: "status" }, h("b", {}, name), " — ", text),
    );
    return h(
      "div",
      { class: "stack pn odds-forecast" },
      h("div", { class: "stack odds-results", ...busy }, lines),
      status,
    );
  };
}
