// @ts-check
// Charts in inline SVG. Lines differ by their dashes as well as their colour, and each chart has its table.
import { h } from "../../kit/draw.js";
import { folded, table } from "../../kit/widgets.js";
import { percent } from "../../lib.js";
import { decimal, say } from "./words.js";

/** @typedef {(y: (value: number) => number) => Kit.Child} Marks */
/** @typedef {{top: number, write(value: number): string}} Scale */

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 10, 10, 22];
const HALF_LETTER = 3.3;
const MOST_BARS = 41;
const MOST_ROWS = 15;
const PLAN_STYLES = 6;

/** @type {<T>(items: T[]) => T} */
const last = (items) => items[items.length - 1];

/** @type {(width: number, height: number, scale: Scale, description: string, ...marks: Marks[]) => Kit.Child} */
function frame(width, height, { top, write }, description, ...marks) {
  /** @param {number} value */
  const y = (value) => TOP + (1 - value / top) * (height - TOP - BOTTOM);
  const levels = [0, top / 2, top].map((value) => [
    h("line", { class: "odds-rule", x1: LEFT, x2: width - RIGHT, y1: y(value), y2: y(value) }),
    h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, write(value)),
  ]);
  const props = { class: "odds-chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description };
  return h("svg", props, levels, ...marks.map((mark) => mark(y)));
}

/** @type {(heads: string[], rows: string[][]) => Kit.Child} */
const inFigures = (heads, rows) => folded(say("figures"), table(heads, rows));

/** @param {string} kind @param {Kit.Child[]} words */
function legendItem(kind, ...words) {
  const line = h("line", { class: `odds-line odds-${kind}`, x1: 0, x2: 28, y1: 4, y2: 4 });
  return h("li", {}, h("svg", { viewBox: "0 0 28 8", width: 28, height: 8, "aria-hidden": true }, line), words);
}

/** @param {View.Axis} axis @param {number} width @param {number} height */
function timeAxis({ ticks, points }, width, height) {
  const end = last(points).at;
  /** @param {number} at */
  const x = (at) => LEFT + (at / (end || 1)) * (width - LEFT - RIGHT);
  const stride = Math.ceil(points.length / MOST_ROWS);
  return {
    /** @type {Marks} */
    marks: () =>
      ticks.map(({ at, label }) => [
        h("line", { class: "odds-rule", x1: x(at), x2: x(at), y1: TOP, y2: height - BOTTOM + 4 }),
        h(
          "text",
          { x: Math.min(x(at), width - HALF_LETTER * label.length), y: height - 4, "text-anchor": "middle" },
          label,
        ),
      ]),
    /** @param {number[]} values @param {(value: number) => number} y */
    corners: (values, y) => values.map((value, index) => `${x(points[index].at).toFixed(1)},${y(value).toFixed(1)}`),
    /** @param {(index: number) => string[]} cellsAt */
    rows: (cellsAt) =>
      points.flatMap(({ label }, index) =>
        index % stride === 0 || index === points.length - 1 ? [[label, ...cellsAt(index)]] : [],
      ),
  };
}

/** @type {(axis: View.Axis, curves: View.Curve[], width: number) => Kit.Child} */
export function timeChart(axis, curves, width) {
  const [height, within] = [170, last(axis.points).label];
  const { marks, corners, rows } = timeAxis(axis, width, height);
  /** @type {Marks} */
  const lines = (y) =>
    [...curves]
      .reverse()
      .map(({ id, chances }) =>
        h("polyline", { class: `odds-line odds-${id}`, points: corners(chances, y).join(" ") }),
      );
  const ends = curves.map(({ label, chances }) =>
    say("from-to", { label, from: percent(chances[0]), to: percent(last(chances)), within }),
  );
  const legend = curves.map(({ id, label, chances }) => legendItem(id, label, h("b", {}, percent(last(chances)))));
  return h(
    "figure",
    { class: "odds-figure" },
    h("ul", { class: "odds-legend" }, legend),
    frame(width, height, { top: 1, write: percent }, ends.join(" "), marks, lines),
    inFigures(
      [say("after"), ...curves.map(({ label }) => label)],
      rows((index) => curves.map(({ chances }) => percent(chances[index]))),
    ),
  );
}

/** How many of a crowd, day by day, under each plan: the mean in its band. @type {(comparison: View.Comparison, width: number) => Kit.Child} */
export function crowdCharts({ axis, plans }, width) {
  const [height, within] = [130, last(axis.points).label];
  const { marks, corners, rows } = timeAxis(axis, width, height);
  /** @param {number} place */
  const kindOf = (place) => `plan-${place % PLAN_STYLES}`;
  /** @param {string} label @param {View.CountCurve[]} counts one for each plan */
  function chart(label, counts) {
    const most = Math.max(1, ...counts.flatMap(({ high, mean }) => [...high, ...mean]));
    /** @type {Marks} */
    const bands = (y) =>
      counts.map(({ low, high }, place) => {
        const points = [...corners(high, y), ...corners(low, y).reverse()].join(" ");
        return h("polygon", { class: `odds-band odds-${kindOf(place)}`, points });
      });
    /** @type {Marks} */
    const lines = (y) =>
      counts.map(({ mean }, place) =>
        h("polyline", { class: `odds-line odds-${kindOf(place)}`, points: corners(mean, y).join(" ") }),
      );
    const ends = counts.map(({ mean }, place) =>
      say("from-to", { label: plans[place].label, from: decimal(mean[0]), to: decimal(last(mean)), within }),
    );
    /** @param {number} at */
    const cellsAt = (at) =>
      counts.map(({ mean, low, high }) =>
        low[at] === high[at]
          ? decimal(mean[at])
          : say("crowd.band", { mean: decimal(mean[at]), low: low[at], high: high[at] }),
      );
    const scale = { top: 2 * Math.ceil(most / 2), write: decimal };
    return h(
      "figure",
      { class: "odds-figure" },
      h("figcaption", {}, label),
      frame(width, height, scale, `${label}. ${ends.join(" ")}`, marks, bands, lines),
      inFigures([say("after"), ...plans.map((plan) => plan.label)], rows(cellsAt)),
    );
  }
  const legend = plans.map(({ label }, place) => legendItem(kindOf(place), label));
  // A line that stays at zero would only push the telling chart out of sight.
  const charts = plans[0].counts
    .map((_, at) => plans.map(({ counts }) => counts[at]))
    .filter((counts) => counts.some(({ mean }) => mean.some(Boolean)))
    .map((counts) => chart(counts[0].label, counts));
  return charts.length > 0 && [h("ul", { class: "odds-legend" }, legend), charts];
}

// Groups of neighbouring values, so that 500 PV still make a readable chart. Zero keeps its own bar.
/** @param {[number, number][]} chances */
function bars(chances) {
  const highest = Math.max(4, last(chances)[0]);
  const size = Math.ceil(highest / (MOST_BARS - 1));
  const groups = Array.from({ length: Math.ceil(highest / size) + 1 }, (_, index) => ({
    label: index === 0 || size === 1 ? String(index) : `${(index - 1) * size + 1}–${index * size}`,
    chance: 0,
  }));
  for (const [value, chance] of chances) groups[Math.ceil(value / size)].chance += chance;
  return groups;
}

/** @type {(finals: View.FinalValues, within: string, width: number) => Kit.Child} */
export function finalsChart({ id, label: figure, mean, chances }, within, width) {
  const [height, groups] = [130, bars(chances)];
  const tallest = groups.reduce((best, group) => (group.chance > best.chance ? group : best));
  const top = [0.1, 0.2, 0.4, 0.6, 0.8].find((level) => level >= tallest.chance) ?? 1;
  const slot = (width - LEFT - RIGHT) / groups.length;
  const stride = Math.ceil((8 * last(groups).label.length + 8) / slot);
  /** @type {Marks} */
  const draw = (y) =>
    groups.map(({ label, chance }, index) => {
      const rise = chance > 0 ? Math.max(1, y(0) - y(chance)) : 0;
      const kind = index === 0 && id === "pv" ? "odds-bar odds-down" : "odds-bar";
      const box = { class: kind, x: LEFT + slot * (index + 0.12), width: slot * 0.76, y: y(0) - rise, height: rise };
      const below = { x: LEFT + slot * (index + 0.5), y: height - 4, "text-anchor": "middle" };
      return [
        h("rect", box, h("title", {}, `${label} ${figure} · ${percent(chance)}`)),
        index % stride === 0 && h("text", below, label),
      ];
    });
  const description = say("likeliest", { label: figure, value: tallest.label, chance: percent(tallest.chance) });
  const rows = groups.filter(({ chance }) => chance > 0).map(({ label, chance }) => [label, percent(chance)]);
  return h(
    "figure",
    { class: "odds-figure" },
    h("figcaption", {}, say("finals", { label: figure, within, mean: decimal(mean) })),
    frame(width, height, { top, write: percent }, description, draw),
    inFigures([figure, say("chance")], rows),
  );
}
