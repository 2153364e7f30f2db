// @ts-check
// On request, the chance that each prepared scene fells a hero.
import { h } from "../kit/draw.js";
import { quietButton, row } from "../kit/widgets.js";
import { store } from "../screen/store.js";
import { call } from "../transport.js";
import { asker } from "./odds/asker.js";
import { say } from "./odds/words.js";

/** One after the other, each shown as it comes. @param {{name: string, who: string[]}[]} scenes @param {import("../transport.js").Waiting} waiting */
async function workOut(scenes, { signal, onProgress }) {
  /** @type {{name: string, text: string}[]} */
  let found = [];
  for (const { name, who } of scenes) {
    const report = (share = 0) => onProgress?.((found.length + share) / scenes.length);
    const { text } = await call("scene-danger", { name, who }, { signal, onProgress: report }).catch(({ message }) => ({
      text: message,
    }));
    found = [...found, { name, text }];
    if (found.length < scenes.length) onProgress?.(found.length / scenes.length, found);
  }
  return found;
}

/** A scene that needs a target is played on the selection, or else on the party. @param {() => View.SceneRow[]} scenes */
export function sceneDangers(scenes) {
  const ask = asker(workOut, 0, { working: say("working"), stopped: say("cancelled") });
  let isWanted = false;
  return () => {
    const aimed = scenes().map(({ name, needs_who }) => ({ name, who: needs_who ? store.selection : [] }));
    if (!aimed.length) return null;
    if (!isWanted) return row(quietButton("chart", say("scene.ask"), () => (isWanted = true)));
    const { answer = [], status, busy } = ask(aimed);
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
