// Will he pull through, and when is everyone fit?
import { h, page, percent } from "../lib.js";
import { call } from "../transport.js";
import { spreadChart, timeChart } from "./charts.js";
import { button, capital, errorLine, estimate, field, foldOut, groupBy, iconButton, latest, menu, options, refill, say, tick, watch } from "./shared.js";

const GROUP = "";
// The usual words point to an option of the command line.
const explain = ({ code, message }) => (code === "odds-too-long" ? say("odds.too-heavy") : message);
const isUnsettled = ({ down, fit }) => down + fit < 0.95;
const decimal = (value) => value.toLocaleString(page.language, { maximumFractionDigits: 1 });

export function open(container, ctx) {
  const asked = ctx.who ?? [];
  const party = ctx.screen().board.cards.filter((card) => !card.npc && !card.dead).map((card) => card.name);
  const group = asked.length > 1 && String(asked) !== String(party) ? asked : [];
  // `seconds` is null until the GM picks a horizon; `customs` are his own what-ifs.
  const state = { who: asked.length === 1 && ctx.goal !== "fit" ? asked[0] : GROUP, seconds: null, act: false, refine: false, customs: [], chosen: null };
  let horizons = [], answer = null, scenarios = [], listedIdeas = "";

  const who = h("select", { onchange: () => choose(who.value) });
  const horizon = h("select", { onchange: () => change({ seconds: Number(horizon.value) }) });
  const headline = h("p", { class: "pn-headline", role: "status" }, say("working"));
  const error = errorLine(), customError = errorLine();
  const comparison = h("div", { class: "stack" }), details = h("div", { class: "stack" });
  const ideas = menu({}, addCustom);
  const line = h("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const submitLine = (event) => {
    event.preventDefault();
    addCustom(line.value.trim(), null);
  };
  const whatIf = foldOut("what-if", say("odds.what-if"),
    field(say("odds.pick-idea"), ideas),
    h("form", { class: "pn-inline", onsubmit: submitLine }, field(say("odds.type-idea"), line), button(null, say("odds.compare"), null, { type: "submit" })),
    customError,
    tick(say("odds.act"), false, (act) => change({ act })));
  const results = h("div", { class: "stack pn-results" }, headline, comparison, whatIf, details);
  const root = h("div", { class: "stack pn" }, h("div", { class: "pn-pair" }, field(say("odds.who"), who), field(say("odds.horizon"), horizon)), error, results);
  container.append(root);

  const width = () => Math.max(280, root.clientWidth);
  const query = () => ({ who: state.who, seconds: state.seconds, act: state.act, refine: state.refine });

  const compute = latest(async (wanted) => {
    try {
      // Asked for apart, so that a question too heavy to answer can still be shortened.
      if (!horizons.length) {
        horizons = await call("horizons");
        refill(horizon, options(horizons.map(({ seconds, label }) => [seconds, label])));
        horizon.value = "";
      }
      const isGroup = state.who === GROUP;
      const found = await (isGroup ? call("recovery", { who: group, seconds: state.seconds, refine: state.refine }) : call("prognosis", query()));
      if (!wanted()) return;
      const own = [];
      for (const custom of state.customs) if (wanted()) own.push(...(await computeCustom(custom, found.axis.seconds)));
      if (!wanted()) return;
      [answer, scenarios] = [found, [...(found.scenarios ?? []), ...own]];
      error.textContent = "";
      showControls();
      results.hidden = false;
      if (isGroup) showGroup();
      else showOne();
    } catch (refused) {
      if (!wanted()) return;
      error.textContent = explain(refused);
      results.hidden = true;
    }
    results.removeAttribute("aria-busy");
  });

  async function computeCustom(custom, seconds) {
    try {
      const [found] = (await call("prognosis", { ...query(), seconds, if: custom.line })).scenarios;
      return [{ ...found, label: custom.label ?? found.label, custom }];
    } catch (refused) {
      state.customs = state.customs.filter((other) => other !== custom);
      customError.textContent = explain(refused);
      return [];
    }
  }

  function change(changes) {
    // Refining is slow, so it holds for one answer only.
    Object.assign(state, { refine: false }, changes);
    results.setAttribute("aria-busy", "true");
    compute();
  }

  function choose(name) {
    who.value = name;
    customError.textContent = "";
    change({ who: name, seconds: null, customs: [], chosen: null });
  }

  function addCustom(text, label) {
    if (!text) return;
    customError.textContent = "";
    change({ customs: [...state.customs.filter((custom) => custom.line !== text), { line: text, label }], chosen: text });
  }

  function showNames() {
    const names = ctx.screen().board.cards.filter((card) => !card.dead || card.name === state.who).map((card) => card.name);
    refill(who, h("option", { value: GROUP }, say(group.length ? "odds.selection" : "odds.party")), names.map((name) => h("option", { value: name }, name)));
    who.value = state.who;
  }

  function showControls() {
    whatIf.hidden = state.who === GROUP;
    horizon.value = answer.axis?.seconds ?? "";
    const offered = JSON.stringify(answer.ideas ?? []);
    if (listedIdeas === offered) return;
    listedIdeas = offered;
    line.placeholder = answer.ideas?.[0].line ?? "";
    refill(ideas, h("option", { value: "" }, say("choose")), [...groupBy(answer.ideas ?? [], (idea) => idea.group)].map(([label, own]) =>
      h("optgroup", { label }, options(own.map((idea) => [idea.line, idea.label])))));
  }

  const keyOf = (scenario) => scenario.custom?.line ?? scenario.label;
  const margin = (scenario, figure) =>
    scenario.interval && h("small", { class: "muted" }, say("odds.interval", { low: percent(scenario.interval[figure][0]), high: percent(scenario.interval[figure][1]) }));
  const chanceCell = (scenario, figure) =>
    h("td", {}, h("b", {}, estimate(scenario[figure], scenario.exact)),
      h("div", { class: `meter ${figure === "down" ? "bad" : ""}`, "aria-hidden": true }, h("span", { style: { width: `${100 * scenario[figure]}%` } })),
      margin(scenario, figure));
  const table = (heads, rows) =>
    h("table", { class: "grid pn-compare" }, h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, say(`odds.${head}`))))), h("tbody", {}, rows));
  const delay = (text) => capital(text ?? say("odds.not-within", { within: answer.axis.label }));
  const assumptions = (lines, cases) =>
    h("section", { class: "pn-notes" }, h("h3", {}, say("odds.assumptions")),
      h("ul", {}, lines.map((text) => h("li", {}, text)), cases.some((one) => !one.exact) && h("li", {}, say("odds.interval-means"))));

  function lookFurther() {
    const further = horizons.find(({ seconds }) => seconds > answer.axis.seconds && seconds >= 30 * 86400);
    return further && h("div", {}, button("hourglass", say("odds.further", { within: further.label }), () => change({ seconds: further.seconds }), { "data-key": "further" }));
  }

  const refiner = (cases) =>
    !state.refine && cases.some((one) => !one.exact) && h("div", {}, button("chart", say("odds.refine"), () => change({ refine: true }), { "data-key": "refine" }));

  // Shelter or a better bed may change neither chance, only the Fatigue or the PV.
  function differingMeans({ spreads, exact }) {
    const means = spreads
      .filter(({ mean }, at) => scenarios.some((other) => decimal(other.spreads[at].mean) !== decimal(mean)))
      .map(({ label, mean }) => [label, ...(exact ? [] : ["≈"]), decimal(mean)].join("\u00a0"));
    return means.length > 0 && h("small", { class: "muted" }, say("odds.means", { means: means.join(", ") }));
  }

  function scenarioRow(scenario, shown) {
    const pick = () => {
      state.chosen = keyOf(scenario);
      showOne();
    };
    const drop = () => change({ customs: state.customs.filter((custom) => custom !== scenario.custom) });
    return h("tr", { class: scenario === shown ? "pn-chosen" : "" },
      h("th", { scope: "row" }, h("div", { class: "pn-inline" },
        h("label", { class: "pn-tick" },
          h("input", { type: "radio", name: "scenario", checked: scenario === shown, "data-key": keyOf(scenario), onchange: pick }),
          h("span", {}, scenario.label, differingMeans(scenario))),
        scenario.custom && iconButton("close", say("remove-named", { name: scenario.label }), drop))),
      chanceCell(scenario, "down"), chanceCell(scenario, "clear"));
  }

  function showOne() {
    const shown = scenarios.find((scenario) => keyOf(scenario) === state.chosen) ?? scenarios[0];
    const series = ["down", "clear", "fit"].map((kind) => ({ kind, label: say(`odds.${kind}`), chances: shown.curves[kind] }));
    const stat = (label, text) => h("div", {}, h("dt", {}, say(label)), h("dd", {}, delay(text)));
    headline.textContent = scenarios[0].headline;
    refill(comparison, table(["case", "down", "clear"], scenarios.map((scenario) => scenarioRow(scenario, shown))), refiner(scenarios));
    refill(details,
      timeChart(h("h3", {}, shown.label, !shown.exact && [" ", h("span", { class: "tag" }, say("odds.estimate"))]), answer.axis, series, width()),
      h("dl", { class: "pn-stats" }, stat("odds.median", shown.median), stat("odds.p90", shown.p90)),
      !shown.p90 && isUnsettled(shown) && lookFurther(),
      shown.spreads.map((spread) =>
        spreadChart(say("odds.spread", { label: spread.label, within: answer.axis.label, mean: decimal(spread.mean) }), spread, width())),
      assumptions(shown.assumptions, scenarios));
  }

  function showGroup() {
    headline.textContent = answer.headline ?? say("odds.nobody");
    if (!answer.each.length) return [comparison, details].forEach((part) => refill(part));
    const openOne = (name) => {
      choose(name);
      who.focus();
    };
    refill(comparison, table(["who", "median", "p90", "down"], answer.each.map((one) =>
      h("tr", {},
        h("th", { scope: "row" }, button(null, one.who, () => openOne(one.who), { class: "pn-link", "data-key": one.who })),
        [one.median, one.p90].map((text) => h("td", { class: text ? "" : "muted" }, delay(text))),
        chanceCell(one, "down")))),
      h("small", { class: "muted" }, say("odds.open-one")), refiner(answer.each));
    refill(details,
      answer.together.at(-1) < 0.9 && answer.each.some(isUnsettled) && lookFurther(),
      timeChart(say(answer.exact ? "odds.over-time" : "odds.over-time-sampled"), answer.axis, [{ kind: "all", label: say("odds.all-fit"), chances: answer.together }], width()),
      assumptions([say("odds.fit-means"), ...new Set(answer.each.flatMap((one) => one.assumptions))], answer.each));
  }

  showNames();
  change({});
  watch(ctx, ({ board }) => board.cards.map((card) => [card.name, card.dead]), showNames);
  watch(ctx, ({ revision }) => revision, () => change({}));
}
