// @ts-check
// Charts in inline SVG. Lines differ by their dashes as well as their colour, and each chart has its table.
import { h } from "../../kit/draw.js";
import { folded, table } from "../../kit/widgets.js";
import { percent } from "../../lib.js";
import { decimal, say } from "./words.js";

/** @typedef {(y: (chance: number) => number) => Kit.Child} Marks */

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 10, 10, 22];
const MOST_BARS = 41;
const MOST_ROWS = 15;

/** @type {<T>(items: T[]) => T} */
const last = (items) => items[items.length - 1];

/** @type {(width: number, height: number, top: number, description: string, ...marks: Marks[]) => Kit.Child} */
function frame(width, height, top, description, ...marks) {
  /** @param {number} chance */
  const y = (chance) => TOP + (1 - chance / top) * (height - TOP - BOTTOM);
  const levels = [0, top / 2, top].map((chance) => [
    h("line", { class: "odds-rule", x1: LEFT, x2: width - RIGHT, y1: y(chance), y2: y(chance) }),
    h("text", { x: LEFT - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
  ]);
  const props = { class: "odds-chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description };
  return h("svg", props, levels, ...marks.map((mark) => mark(y)));
}

/** @type {(heads: string[], rows: string[][]) => Kit.Child} */
const inFigures = (heads, rows) => folded(say("figures"), table(heads, rows));

/** @param {View.Curve} curve */
function legendItem({ id, label, chances }) {
  const line = h("line", { class: `odds-line odds-${id}`, x1: 0, x2: 28, y1: 4, y2: 4 });
  const sample = h("svg", { viewBox: "0 0 28 8", width: 28, height: 8, "aria-hidden": true }, line);
  return h("li", {}, sample, label, h("b", {}, percent(last(chances))));
}

/** @type {(axis: View.Axis, curves: View.Curve[], width: number) => Kit.Child} */
export function timeChart({ ticks, points }, curves, width) {
  const [height, end] = [170, last(points)];
  /** @param {number} at */
  const x = (at) => LEFT + (at / (end.at || 1)) * (width - LEFT - RIGHT);
  /** @type {Marks} */
  const scale = () =>
    ticks.map(({ at, label }) => [
      h("line", { class: "odds-rule", x1: x(at), x2: x(at), y1: TOP, y2: height - BOTTOM + 4 }),
      h("text", { x: x(at), y: height - 4, "text-anchor": at > 0.95 * end.at ? "end" : "middle" }, label),
    ]);
  /** @type {Marks} */
  const lines = (y) =>
    [...curves].reverse().map(({ id, chances }) => {
      const corners = chances.map((chance, index) => `${x(points[index].at).toFixed(1)},${y(chance).toFixed(1)}`);
      return h("polyline", { class: `odds-line odds-${id}`, points: corners.join(" ") });
    });
  const ends = curves.map(({ label, chances }) =>
    say("from-to", { label, from: percent(chances[0]), to: percent(last(chances)), within: end.label }),
  );
  const stride = Math.ceil(points.length / MOST_ROWS);
  const rows = points
    .map(({ label }, index) => [label, ...curves.map(({ chances }) => percent(chances[index]))])
    .filter((_, index) => index % stride === 0 || index === points.length - 1);
  return h(
    "figure",
    { class: "odds-figure" },
    h("ul", { class: "odds-legend" }, curves.map(legendItem)),
    frame(width, height, 1, ends.join(" "), scale, lines),
    inFigures([say("after"), ...curves.map(({ label }) => label)], rows),
  );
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
    frame(width, height, top, description, draw),
    inFigures([figure, say("chance")], rows),
  );
}
