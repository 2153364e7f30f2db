// Charts in inline SVG. Lines differ by their dashes as well as their colour, and each chart has its table.
import { h, percent, svg } from "../lib.js";
import { foldOut, say } from "./shared.js";

const LEFT = 44, RIGHT = 10, TOP = 10, BOTTOM = 22;
const MOST_BARS = 41;
const MOST_ROWS = 15;

function frame(width, height, top, description, ...marks) {
  const y = (chance) => TOP + (1 - chance / top) * (height - TOP - BOTTOM);
  const levels = [0, top / 2, top].map((chance) => [
    svg("line", { class: "pn-rule", x1: LEFT, x2: width - RIGHT, y1: y(chance), y2: y(chance) }),
    svg("text", { x: LEFT - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
  ]);
  return svg("svg", { class: "pn-chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
    levels, marks.map((mark) => mark(y)));
}

function figures(key, heads, rows) {
  return foldOut(`figures-${key}`, say("odds.figures"), h("table", { class: "grid" },
    h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", {}, rows.map(([head, ...cells]) => h("tr", {}, h("th", { scope: "row" }, head), cells.map((cell) => h("td", {}, cell)))))));
}

// Each of `series` is {kind, label, chances}, with one chance for each time of the axis.
export function timeChart(title, axis, series, width) {
  const height = 170;
  const x = (at) => LEFT + (at / axis.seconds) * (width - LEFT - RIGHT);
  const anchor = (at) => (at / axis.seconds > 0.95 ? "end" : "middle");
  const ticks = () => axis.ticks.map(({ at, label }) => [
    svg("line", { class: "pn-rule", x1: x(at), x2: x(at), y1: TOP, y2: height - BOTTOM + 4 }),
    svg("text", { x: x(at), y: height - 4, "text-anchor": anchor(at) }, label),
  ]);
  const lines = (y) => [...series].reverse().map(({ kind, chances }) =>
    svg("polyline", { class: `pn-line pn-${kind}`, points: chances.map((chance, index) => `${x(axis.times[index]).toFixed(1)},${y(chance).toFixed(1)}`).join(" ") }));
  const ends = series.map(({ label, chances }) => say("odds.from-to", { label, from: percent(chances[0]), to: percent(chances.at(-1)), within: axis.label }));
  const stride = Math.ceil((axis.times.length - 1) / MOST_ROWS);
  const rows = axis.moments
    .map((moment, index) => [moment, ...series.map(({ chances }) => percent(chances[index]))])
    .filter((_, index) => index % stride === 0 || index === axis.times.length - 1);
  const sample = (kind) => svg("svg", { viewBox: "0 0 28 8", width: 28, height: 8, "aria-hidden": true }, svg("line", { class: `pn-line pn-${kind}`, x1: 0, x2: 28, y1: 4, y2: 4 }));
  return h("figure", { class: "pn-figure" },
    h("figcaption", {}, title),
    h("ul", { class: "pn-legend" }, series.map(({ kind, label, chances }) => h("li", {}, sample(kind), label, h("b", {}, percent(chances.at(-1)))))),
    frame(width, height, 1, ends.join(" "), ticks, lines),
    figures("time", [say("odds.after"), ...series.map(({ label }) => label)], rows));
}

// Groups of neighbouring values, so that 500 PV still make a readable chart. Zero keeps its own bar.
function bars(chances) {
  const highest = Math.max(4, chances.at(-1)[0]);
  const size = Math.ceil(highest / (MOST_BARS - 1));
  const groups = Array.from({ length: Math.ceil(highest / size) + 1 }, (_, index) => ({
    label: index === 0 || size === 1 ? String(index) : `${(index - 1) * size + 1}–${index * size}`,
    chance: 0,
  }));
  for (const [value, chance] of chances) groups[Math.max(0, Math.ceil(value / size))].chance += chance;
  return groups;
}

export function spreadChart(title, spread, width) {
  const height = 130, groups = bars(spread.chances);
  const tallest = groups.reduce((best, group) => (group.chance > best.chance ? group : best));
  const top = [0.1, 0.2, 0.4, 0.6, 0.8].find((level) => level >= tallest.chance) ?? 1;
  const slot = (width - LEFT - RIGHT) / groups.length;
  const stride = Math.ceil((8 * groups.at(-1).label.length + 8) / slot);
  const draw = (y) => groups.map(({ label, chance }, index) => {
    const rise = chance > 0 ? Math.max(1, y(0) - y(chance)) : 0;
    const kind = index === 0 && spread.id === "pv" ? "pn-bar pn-down" : "pn-bar";
    return [
      svg("rect", { class: kind, x: LEFT + slot * (index + 0.12), width: slot * 0.76, y: y(0) - rise, height: rise },
        svg("title", {}, `${label} ${spread.label} · ${percent(chance)}`)),
      index % stride === 0 && svg("text", { x: LEFT + slot * (index + 0.5), y: height - 4, "text-anchor": "middle" }, label),
    ];
  });
  const description = say("odds.likeliest", { label: spread.label, value: tallest.label, chance: percent(tallest.chance) });
  const rows = groups.filter(({ chance }) => chance > 0).map(({ label, chance }) => [label, percent(chance)]);
  return h("figure", { class: "pn-figure" },
    h("figcaption", {}, title),
    frame(width, height, top, description, draw),
    figures(spread.id, [spread.label, say("odds.chance")], rows));
}
