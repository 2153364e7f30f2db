// @ts-check
// Which numbers show on the cards and on the NPCs' rows. A tick takes effect at once.
import { h } from "../kit/draw.js";
import { hint, row, table, tick } from "../kit/widgets.js";
import { formButton } from "../screen/kit/form.js";
import { act, say, store } from "../screen/store.js";
import { panelOf } from "./pieces.js";

const PLACES = /** @type {const} */ (["cards", "rows"]);

/** @type {Kit.Panel} */
export function panel() {
  /** Ticks that are on their way, so that a second does not undo the first. @type {{cards?: string[], rows?: string[]}} */
  const sent = {};
  let queue = Promise.resolve();
  /** @param {"cards" | "rows"} place */
  const shown = (place) => sent[place] ?? store.options[place === "cards" ? "card_gauges" : "row_gauges"];
  /** @param {"cards" | "rows"} place @param {string} id @param {boolean} isWanted */
  function flip(place, id, isWanted) {
    const ids = [...shown(place).filter((other) => other !== id), ...(isWanted ? [id] : [])];
    sent[place] = ids;
    queue = queue.then(async () => {
      if (!(await act({ verb: "display", [place]: ids }))) delete sent[place];
    });
    return queue;
  }
  /** @param {View.Option} number */
  const line = ({ id, label }) => [
    label,
    ...PLACES.map((place) =>
      tick(
        h("span", { class: "sr-only" }, say("labelled", { label: say(`numbers.${place}`), value: label })),
        shown(place).includes(id),
        (isWanted) => flip(place, id, isWanted),
      ),
    ),
  ];
  return () => {
    const { card_gauges: cards, row_gauges: rows, showable } = store.options;
    for (const place of PLACES) if (String(sent[place]) === String({ cards, rows }[place])) delete sent[place];
    const heads = [say("numbers.which"), ...PLACES.map((place) => say(`numbers.${place}`))];
    return panelOf(
      hint(say("numbers.hint")),
      table(heads, showable.map(line), { kind: "pn-numbers" }),
      row(formButton("field", {}, { kind: "quiet" })),
    );
  };
}
