// A searchable list of conditions, hazards and toxins, each with its danger for the character concerned.
import { icon } from "../icons.js";
import { h, page, percent } from "../lib.js";
import { changed } from "./controls.js";
import { button, effectIcon } from "./dom.js";
import { ask, cardOf, say, store } from "./store.js";

const fold = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’'-]/g, " ").toLowerCase();

// Of several, the one with the fewest PV.
function frailest() {
  const able = store.selection.map(cardOf).filter((card) => card && !card.dead && !card.down);
  return able.sort((one, other) => one.pv - other.pv)[0]?.name;
}

function dangerBadge({ down, exact, within }) {
  const level = down >= 0.25 ? "bad" : down >= 0.01 ? "warn" : "muted";
  const figure = `${exact ? "" : "≈ "}${percent(down)}`;
  return h("span", { class: level, title: say("danger.within", { within }) }, level === "bad" && icon("skull"), figure);
}

export function picker(label, kinds, { initial, danger = true } = {}) {
  const byLabel = (one, other) => one.label.localeCompare(other.label, page.language);
  const entries = kinds
    .flatMap((kind) => store.options.effects.filter((effect) => effect.kind === kind).sort(byLabel))
    .map((effect) => {
      const badge = h("small", { class: "danger" });
      const props = { type: "button", class: `option ${effect.kind}`, onclick: () => pick(entry) };
      const entry = {
        ...effect,
        badge,
        node: h("button", props, effectIcon(effect), h("span", {}, effect.label), badge),
      };
      return entry;
    });
  let picked = entries.find((entry) => entry.id === initial);
  const search = h("input", {
    type: "search",
    autocomplete: "off",
    placeholder: say("search"),
    oninput: show,
    onkeydown,
  });
  const [list, chosen] = [h("div", { class: "options" }), h("div", { class: "chosen" })];
  const legend = h("small", { class: "muted" });
  const finder = h(
    "div",
    { class: "field" },
    h("label", { class: "field" }, h("span", {}, label), search),
    legend,
    list,
  );
  const node = h("div", { class: "field picker", "data-when": "", onreconsider: weigh }, finder, chosen);

  const matching = () =>
    entries.filter((entry) =>
      fold(search.value)
        .split(" ")
        .every((word) => fold(`${entry.label} ${entry.id}`).includes(word)),
    );

  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (search.value.trim() && matching().length) pick(matching()[0]);
  }

  function pick(entry) {
    picked = entry === picked ? undefined : entry;
    show();
    changed(node);
    (picked ? node.closest("form").querySelector("[type=submit]") : search).focus({ preventScroll: true });
  }

  function show() {
    finder.hidden = Boolean(picked);
    entries.forEach((entry) => entry.node.setAttribute("aria-pressed", entry === picked));
    const found = matching();
    const sections = kinds.flatMap((kind) => {
      const some = found.filter((entry) => entry.kind === kind);
      return some.length ? [h("h3", {}, say(`kinds.${kind}`)), ...some.map((entry) => entry.node)] : [];
    });
    list.replaceChildren(...(found.length ? sections : [h("p", { class: "muted" }, say("no-match"))]));
    chosen.replaceChildren(
      ...(picked ? [picked.node, button(null, say("change"), () => pick(picked), { kind: "quiet" })] : []),
    );
  }

  // One at a time, those in view first, so that the table's own requests never wait behind a crowd.
  let weighing = false;
  async function weigh() {
    if (!danger || weighing) return;
    weighing = true;
    for (let entry, who; node.isConnected && !node.closest("[hidden]");) {
      who = frailest();
      legend.textContent = who ? say("danger.legend", { who }) : "";
      entries.filter((other) => other.weighedFor !== who).forEach((other) => other.badge.replaceChildren());
      entry = (picked ? [picked] : matching()).find((other) => other.kind !== "condition" && other.weighedFor !== who);
      if (!who || !entry) break;
      const figures = await ask("danger", { who, peril: entry.id }).catch(() => null);
      entry.weighedFor = who;
      entry.badge.replaceChildren(figures ? dangerBadge(figures) : "");
    }
    weighing = false;
  }

  show();
  return {
    node,
    search,
    get value() {
      return picked?.id;
    },
    get kind() {
      return picked?.kind;
    },
  };
}
