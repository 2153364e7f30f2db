// @ts-check
// What a form would do, shown while it is being filled in.
import { icon } from "../../icons.js";
import { h } from "../../lib.js";
import { call } from "../../transport.js";
import { redraw, rollTerms } from "../dom.js";
import { inButtonWords, say } from "../store.js";

const DELAY_MS = 70;

/** Bare dice would read as the whole amount, with its "+2" lost. @param {NonNullable<View.Preview["roll"]>} roll */
const terms = (roll) => (roll.need ? rollTerms(roll) : say("preview.to-roll", { dice: roll.dice }));

/** The keyboard stops there only when there is something to scroll. */
export function previewNode() {
  const node = h("div", { class: "preview", role: "status" });
  new ResizeObserver(() => {
    node.tabIndex = node.scrollHeight > node.clientHeight ? 0 : -1;
  }).observe(node);
  return node;
}

export function previewBox() {
  const node = previewNode();
  /** @type {number | undefined} */
  let timer;
  /** @param {Partial<View.Preview>} preview */
  const show = ({ lines = [], more = 0, roll, problem }) =>
    redraw(node, [lines, more, roll, problem], () => [
      lines.map((line) => h("p", {}, line)),
      more > 0 && h("p", { class: "muted" }, say("preview.more", { count: more })),
      roll && h("p", { class: "to-roll" }, icon("dice"), ` ${roll.text} `, h("span", { class: "muted" }, terms(roll))),
      problem && h("p", { class: "warn" }, icon("alert"), ` ${inButtonWords(problem)}`),
    ]);
  /** @param {Kit.Draft} command */
  const update = (command) => {
    clearTimeout(timer);
    timer = undefined;
    if (!command) return show({});
    const mine = setTimeout(async () => {
      const preview = await call("preview", { command }).catch(() => ({}));
      if (timer === mine) show(preview);
    }, DELAY_MS);
    timer = mine;
  };
  return { node, update };
}
