// @ts-check
// The journeys and stocks as they would stand after a form's command, told while it is being filled in.
import { icon } from "../../icons.js";
import { h } from "../../lib.js";
import { call } from "../../transport.js";
import { inButtonWords, store } from "../store.js";
import { live } from "./controls.js";
import { previewNode } from "./preview.js";

const DELAY_MS = 70;

/** @param {string} words */
export const warning = (words) => h("p", { class: "warn" }, icon("alert"), ` ${words}`);

/**
 * `tell` gets null while the form is incomplete or would be refused.
 * @param {(who: string[]) => Kit.Draft} commandOf
 * @param {(plans: View.Plans | null) => import("../../lib.js").Child} tell
 */
export function afterwards(commandOf, tell) {
  const node = previewNode();
  let asked = "";
  return live(node, async () => {
    const command = commandOf(store.selection);
    const mine = JSON.stringify([command, store.screen.revision]);
    if (mine === asked) return;
    asked = mine;
    await new Promise((resume) => setTimeout(resume, DELAY_MS));
    const answer = command && mine === asked ? await call("plans-after", { command }).catch(() => null) : null;
    if (mine !== asked) return;
    const problem = answer?.problem && warning(inButtonWords(answer.problem));
    node.replaceChildren(...h("div", {}, tell(answer?.plans ?? null), problem).childNodes);
  });
}
