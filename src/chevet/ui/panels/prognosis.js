// @ts-check
// Will they pull through, under which plan, and when are they fit again?
import { h, t } from "../lib.js";
import { call } from "../transport.js";
import { asker } from "./odds/asker.js";
import { finalsChart, timeChart } from "./odds/charts.js";
import { DAY, horizonField } from "./odds/horizon.js";
import { chancesTable, differingMeans, unansweredLine } from "./odds/tables.js";
import { say } from "./odds/words.js";
import {
  button,
  errorLine,
  field,
  foldOut,
  groupBy,
  iconButton,
  menu,
  options,
  refill,
  tick,
  watch,
} from "./shared.js";

const GROUP = "";
const MOST_OWN_PLANS = 3;
const FURTHER_DAYS = [30, 60, 365];
const TYPING_MS = 300;

/** @type {Panel.Open} */
export async function open(container, ctx) {
  // The command bar hands over its `odds` lines, which it has had checked.
  const typed = ctx.topic ? await call("odds-line", { line: ctx.topic }) : null;
  const asked = typed?.who ?? ctx.who;
  const living = () => ctx.screen().board.cards.filter((card) => !card.dead);
  const party = () => living().flatMap((card) => (card.npc && living().some(({ npc }) => !npc) ? [] : card.name));
  const selection = asked.length > 1 && String(asked) !== String(party()) ? asked : null;
  const state = {
    who: asked.length === 1 && ctx.goal !== "fit" ? asked[0] : GROUP,
    seconds: typed?.seconds ?? null, // null until the GM picks a horizon
    first: typed?.plans[0] ?? { label: say("as-is"), commands: [] },
    own: typed?.plans.slice(1) ?? [],
    chosen: "",
    act: typed?.act ?? false,
    refine: false, // it is slow, so it holds for one answer only
  };

  /** @type {HTMLSelectElement} */
  const who = h("select", { onchange: () => choose(who.value) });
  const horizon = horizonField((seconds) => (seconds ? change({ seconds }, TYPING_MS) : giveUp(say("bad-horizon"))));
  const [summary, details] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const [ideas, planError] = [menu({}, addPlan), errorLine()];
  const line = h("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    addPlan(line.value.trim(), line.value.trim());
  };
  const inputs = [field(say("type-idea"), line), h("button", { class: "btn" }, say("compare"))];
  const whatIf = foldOut(
    "what-if",
    say("what-if"),
    field(say("pick-idea"), ideas),
    h("form", { class: "pn-inline", onsubmit }, inputs),
    planError,
    tick(say("act"), state.act, (act) => change({ act })),
  );
  const results = h("div", { class: "stack odds-results", hidden: true }, summary, whatIf, details);
  const { status, ask, giveUp } = asker(results, show);
  const controls = h("div", { class: "pn-pair" }, field(say("who"), who), horizon.element);
  const root = container.appendChild(h("div", { class: "stack pn" }, controls, status, results));

  /** @type {(changes: Partial<typeof state>, pause?: number) => void} */
  function change(changes, pause) {
    const { seconds, first, own, act, refine } = Object.assign(state, { refine: false }, changes);
    const names = state.who === GROUP ? (selection ?? party()) : [state.who];
    const plans = [first, ...own];
    if (names.length) ask({ who: names, seconds, plans, propose: true, act, refine }, pause);
    else giveUp(say("nobody"));
  }

  /** @param {string} name */
  function choose(name) {
    who.value = name;
    change({ who: name });
  }

  /** @type {(command: string, label: string) => void} */
  function addPlan(command, label) {
    const others = state.own.filter((plan) => plan.label !== label);
    planError.textContent = others.length < MOST_OWN_PLANS ? "" : say("too-many-plans", { limit: MOST_OWN_PLANS });
    if (command && !planError.textContent) change({ own: [...others, { label, commands: [command] }], chosen: label });
  }

  /** @type {(label: string, ...content: import("../lib.js").Child[]) => HTMLElement} */
  function removable(label, ...content) {
    const own = state.own.filter((plan) => plan.label !== label);
    const cross = own.length < state.own.length && iconButton("close", say("drop", { label }), () => change({ own }));
    return h("div", { class: "pn-inline odds-plan" }, content, cross);
  }

  function showNames() {
    const names = living().map(({ name }) => [name, name]);
    refill(who, options([[GROUP, say(selection ? "selection" : "party")], ...names]));
    if (!names.some(([name]) => name === state.who)) state.who = GROUP;
    who.value = state.who;
  }

  /** @param {View.Idea[]} offered */
  function showIdeas(offered) {
    if (String(offered.map((idea) => idea.line)) === ideas.dataset.lines) return;
    ideas.dataset.lines = String(offered.map((idea) => idea.line));
    line.placeholder = offered[0]?.line ?? "";
    const groups = [...groupBy(offered, (idea) => idea.group)].map(([label, own]) =>
      h("optgroup", { label }, options(own.map((idea) => [idea.line, idea.label]))),
    );
    refill(ideas, h("option", { value: "" }, t("panels.choose")), groups);
  }

  /** @param {View.Prognosis | null} answer */
  function show(answer) {
    results.hidden = !answer;
    if (!answer) return;
    const { comparison, unanswered, shorter } = answer;
    const shown = comparison?.plans.find(({ label }) => label === state.chosen) ?? comparison?.plans[0];
    horizon.show(answer.seconds);
    showIdeas(answer.ideas);
    refill(
      summary,
      comparison && shown && sideBySide(answer, comparison, shown),
      unanswered.map((plan) => removable(plan.label, unansweredLine(plan))),
      shorter && action(say("shorter", { within: shorter.label }), { seconds: shorter.at }),
      comparison?.plans.some(({ exact }) => !exact) && !state.refine && action(say("refine"), { refine: true }),
    );
    refill(details, comparison && shown && inDetail(answer, comparison, shown));
  }

  /** @type {(label: string, changes: Partial<typeof state>) => HTMLElement} */
  function action(label, changes) {
    const press = button(null, label, () => change(changes), { "data-key": Object.keys(changes)[0] });
    return h("div", {}, press);
  }

  /** @type {(answer: View.Prognosis, comparison: View.Comparison, shown: View.PlanOdds) => import("../lib.js").Child} */
  function sideBySide(answer, { plans, columns }, shown) {
    const rows = plans.map((plan) => {
      const onchange = () => {
        state.chosen = plan.label;
        show(answer);
      };
      const radio = h("input", {
        type: "radio",
        name: "plan",
        checked: plan === shown,
        "data-key": plan.label,
        onchange,
      });
      const label = h("label", { class: "pn-tick" }, radio, h("span", {}, plan.label, differingMeans(plan, plans)));
      return { head: removable(plan.label, label), estimates: plan.estimates, chosen: plan === shown };
    });
    const [first, second] = ctx.goal === "fit" ? [plans[0].recovery, plans[0].headline] : [plans[0].headline, ""];
    // If the first plan has no answer, the headline must not pass for it.
    const condition = plans[0].label !== state.first.label && `${plans[0].label} — `;
    return [
      h("p", { class: "pn-headline", role: "status" }, condition, first),
      second && h("p", {}, second),
      chancesTable(say("plan"), columns, rows),
    ];
  }

  /** @type {typeof sideBySide} */
  function inDetail({ seconds, within }, { axis, plans, member_columns }, shown) {
    const width = Math.max(280, root.clientWidth);
    const members = shown.members.map(({ who: name, estimates }) => {
      const openOne = () => {
        choose(name);
        who.focus();
      };
      return { head: button(null, name, openOne, { class: "pn-link", "data-key": `member:${name}` }), estimates };
    });
    const [down, fit] = ["down", "fit"].map((id) => shown.curves.find((curve) => curve.id === id)?.chances.at(-1) ?? 0);
    const days = down + fit < 0.9 && FURTHER_DAYS.find((days) => days * DAY > seconds);
    const sentences = [
      shown !== plans[0] && shown.headline,
      (shown !== plans[0] || ctx.goal !== "fit") && shown.recovery,
    ];
    return [
      h("h3", {}, shown.label),
      sentences.map((sentence) => sentence && h("p", {}, sentence)),
      members.length > 0 && chancesTable(say("who"), member_columns, members),
      timeChart(axis, shown.curves, width),
      days ? action(say("further", { days }), { seconds: days * DAY }) : null,
      shown.finals.map((finals) => finalsChart(finals, within, width)),
      h(
        "section",
        { class: "odds-notes" },
        h("h3", {}, say("assumptions")),
        h("ul", {}, ...shown.assumptions.map((text) => h("li", {}, text))),
      ),
    ];
  }

  showNames();
  change({ refine: typed?.refine });
  watch(ctx, () => living().map(({ name }) => name), showNames);
  watch(
    ctx,
    ({ revision }) => revision,
    () => change({}, TYPING_MS),
  );
}
