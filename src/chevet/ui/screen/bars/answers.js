// @ts-check
// What the command bar shows in the drawer: help, and the answers that leave no line in the story.
import { h } from "../../kit/draw.js";
import { chip, complain, hint, pressable, row, table } from "../../kit/widgets.js";
import { percent } from "../../lib.js";
import { call } from "../../transport.js";
import { showInDrawer } from "../drawer.js";
import { counted } from "../pieces.js";
import { say, store } from "../store.js";

/**
 * Every verb, or one in full. Throws if `verb` is none.
 * @param {string} verb
 * @param {(line: string) => void} use puts an example in the bar
 * @returns {Promise<unknown>}
 */
export async function showHelp(verb, use) {
  const found = await call("help", { verb });
  /** @param {View.VerbHelp} one */
  const entry = ({ name, about }) =>
    pressable({}, () => showHelp(name, use).catch(complain), h("b", {}, name), ` ${about}`);
  if (!verb) return showInDrawer(say("help"), hint(say("help.hint")), h("div", { class: "verbs" }, found.map(entry)));
  const [{ name, other, about, examples, options, choices, remarks }] = found;
  /** @param {string} key @param {string[]} words */
  const list = (key, words) => words.length > 0 && h("p", {}, h("b", {}, `${say(key)} `), words.join(", "));
  showInDrawer(
    name === other ? name : `${name} (${other})`,
    h("p", {}, about),
    row(examples.map((line) => chip(h("code", {}, line), null, () => use(line), { class: "btn example" }))),
    list("help.options", options),
    choices.map((words) => list("help.choices", words)),
    remarks.map((remark) => hint(remark)),
    row(chip(say("help.all"), null, () => showHelp("", use).catch(complain))),
  );
}

/** @param {{stat: string, scores: number[], pv: number[], down: number[][]}} danger */
function dangerOf({ stat, scores, pv, down }) {
  const heads = [store.options.fields.find(({ id }) => id === stat)?.label, ...pv.map((one) => `${one} ${say("pv")}`)];
  const rows = scores.map((score, index) => [score, ...down[index].map(percent)]);
  return [h("p", {}, say("answer.down")), table(heads, rows)];
}

/** @param {{who: string}[]} coming */
function comingOf(coming) {
  const asked = new Set(coming.map(({ who }) => who));
  const items = store.screen.board.coming.filter(({ who }) => asked.has(who));
  const lines = items.map(({ when, who, text }) => h("p", {}, h("b", {}, when), ` · ${who && `${who} — `}${text}`));
  return lines.length ? lines : h("p", {}, say("coming.none"));
}

/** @param {Record<string, number>} counts */
const censusOf = (counts) =>
  ["total", "sick", "wounded", "fallen", "dead"].map((key) => h("p", {}, counted(key, counts[key])));

/** @param {string} line @param {any} result each query has its own */
export function showAnswer(line, result) {
  if (result.scores) showInDrawer(line, dangerOf(result));
  else if ("fallen" in result) showInDrawer(line, censusOf(result));
  else if (result.coming) showInDrawer(line, comingOf(result.coming));
}
