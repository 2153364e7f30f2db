// @ts-check
// Will they pull through, under which plan, and when are they fit again?
import { byName, text } from "../kit/controls.js";
import { focusOn, h } from "../kit/draw.js";
import {
  actionList,
  button,
  dropDown,
  errorLine,
  folded,
  footnote,
  formWith,
  iconButton,
  labelled,
  stack,
  textBox,
  tick,
} from "../kit/widgets.js";
import { groupBy, t } from "../lib.js";
import { cardOf, cards, names, onStage, store, teams } from "../screen/store.js";
import { call } from "../transport.js";
import { asker } from "./odds/asker.js";
import { crowdCharts, finalsChart, timeChart } from "./odds/charts.js";
import { chancesTable, differingMeans, plansTable, unansweredLine } from "./odds/tables.js";
import { say } from "./odds/words.js";
import { panelOf } from "./pieces.js";

const GROUP = "";
const MOST_MEMBERS = 8;
const MOST_OWN_PLANS = 3;
const FURTHER_DAYS = [30, 60, 365];
const TYPING_MS = 300;

const DAY = 86_400;
const UNITS = { minutes: 60, hours: 3600, days: DAY, weeks: 7 * DAY };
const LONGEST = 100 * 365 * DAY;

/** @typedef {{count: string, size: number}} Horizon */

/** @param {number | null | undefined} seconds @returns {Horizon} */
function horizonOf(seconds) {
  const size = [DAY, UNITS.hours].find((size) => (seconds ?? 0) % size === 0) ?? UNITS.minutes;
  return { count: seconds ? String(seconds / size) : "", size };
}

/** @param {Horizon} horizon @param {(horizon: Horizon) => void} change */
function horizonField({ count, size }, change) {
  const units = Object.entries(UNITS).map(([name, id]) => ({ id, label: say(`unit.${name}`) }));
  const figure = textBox(count, (count) => change({ count, size }), {
    type: "number",
    min: 0,
    step: "any",
    inputmode: "decimal",
  });
  const unit = dropDown(units, size, (id) => change({ count, size: Number(id) }), {
    "aria-label": say("horizon-unit"),
  });
  return h("div", { class: "odds-horizon" }, labelled(say("horizon"), figure), unit);
}

/** @type {Kit.Panel} */
export async function panel({ who: asked = [], topic, goal }) {
  // The command bar hands over its `odds` lines, which it has had checked.
  const typed = topic ? await call("odds-line", { line: topic }) : null;
  asked = typed?.who ?? asked;
  const living = () => cards().filter((card) => !card.dead);
  const party = () => names(living().some(({ npc }) => !npc) ? living().filter(({ npc }) => !npc) : living());
  const selection = asked.length > 1 && String(asked) !== String(party()) ? asked : null;
  /** An id begins with a space, as no name does. */
  const groups = () => [
    { id: GROUP, label: say(selection ? "selection" : "party"), members: selection ?? party() },
    ...(onStage().length > party().length ? [{ id: " ", label: say("everyone"), members: names(onStage()) }] : []),
    ...teams().map(({ name, members }) => ({ id: ` ${name}`, label: name, members })),
  ];
  const state = {
    who: asked.length === 1 && goal !== "fit" ? asked[0] : GROUP,
    horizon: typed?.seconds ? horizonOf(typed.seconds) : null, // null until the GM picks one
    first: typed?.plans[0] ?? { label: say("as-is"), commands: [] },
    own: typed?.plans.slice(1) ?? [],
    act: typed?.act ?? false,
    refine: typed?.refine ?? false, // it is slow, so it holds for one answer only
  };

  let [chosen, planError, pause, revision] = ["", "", 0, store.screen.revision];
  // What the last answer was over, shown while the GM has picked nothing. It never changes under his caret.
  let usual = horizonOf(null);
  const ask = asker(
    (/** @type {Asks["prognosis"]["params"]} */ question, waiting) => call("prognosis", question, waiting),
    () => pause,
  );
  const line = text(say("type-idea"), { placeholder: () => example });
  let example = "";

  /** @param {Partial<typeof state>} changes */
  function change(changes, delay = 0) {
    Object.assign(state, { refine: false }, changes);
    pause = delay;
  }

  /** @type {(command?: string, label?: string) => void} */
  function addPlan(command, label = "") {
    const others = state.own.filter((plan) => plan.label !== label);
    planError = others.length < MOST_OWN_PLANS ? "" : say("too-many-plans", { limit: MOST_OWN_PLANS });
    if (!command || planError) return;
    chosen = label;
    change({ own: [...others, { label, commands: [command] }] });
  }

  /** @type {(label: string, ...content: Kit.Child[]) => Kit.Child} */
  function removable(label, ...content) {
    const own = state.own.filter((plan) => plan.label !== label);
    const cross = own.length < state.own.length && iconButton("close", say("drop", { label }), () => change({ own }));
    return h("div", { class: "pn-inline odds-plan" }, content, cross);
  }

  /** @param {View.Idea[]} ideas */
  function whatIf(ideas) {
    example = ideas[0]?.line ?? "";
    const options = [...groupBy(ideas, (idea) => idea.group)].map(([label, own]) => ({
      label,
      options: own.map((idea) => ({ id: idea.line, label: idea.label })),
    }));
    const pick = (id = "") => addPlan(id, ideas.find((idea) => idea.line === id)?.label);
    return folded(
      say("what-if"),
      labelled(say("pick-idea"), actionList(t("panels.choose"), options, pick)),
      formWith(
        { class: "pn-inline" },
        () => addPlan(line.value, line.value),
        line,
        h("button", { class: "btn" }, say("compare")),
      ),
      errorLine(planError),
      tick(say("act"), state.act, (act) => change({ act })),
    );
  }

  /** @type {(label: string, changes: Partial<typeof state>) => Kit.Child} */
  const action = (label, changes) =>
    h(
      "div",
      {},
      button(null, label, () => change(changes), { key: "action" }),
    );

  /** @type {(comparison: View.Comparison, shown: View.PlanOdds) => Kit.Child} */
  function sideBySide(comparison, shown) {
    const { plans } = comparison;
    /** @param {View.PlanOdds} plan */
    const head = (plan) => {
      const words = [plan.label, plan.arrival ? footnote(plan.arrival) : differingMeans(plan, plans)];
      const radio = tick(words, plan === shown, () => (chosen = plan.label), { type: "radio", name: "plan" });
      return removable(plan.label, radio);
    };
    const [first, second] = goal === "fit" ? [plans[0].recovery, plans[0].headline] : [plans[0].headline, ""];
    // If the first plan has no answer, the headline must not pass for it.
    const condition = plans[0].label !== state.first.label && `${plans[0].label} — `;
    return [
      h("p", { class: "pn-headline", role: "status" }, condition, first),
      second && h("p", {}, second),
      plansTable(comparison, head),
    ];
  }

  /** @type {(answer: View.Prognosis, comparison: View.Comparison, shown: View.PlanOdds) => Kit.Child} */
  function inDetail({ seconds, within }, comparison, shown) {
    const [{ axis, plans, member_columns }, isCrowd] = [comparison, shown.counts.length > 0];
    const width = Math.max(280, document.querySelector(".pn")?.clientWidth ?? 0);
    // Of a crowd, the heroes are those whom the GM knows by name.
    const named = shown.members.filter(({ who }) => !isCrowd || !cardOf(who)?.npc);
    const members = named.map(({ who: name, estimates }) => {
      const openOne = () => {
        change({ who: name });
        focusOn(".pn select", { preventScroll: false });
      };
      return { head: button(null, name, openOne, { class: "pn-link" }), estimates };
    });
    const [down, fit] = ["down", "fit"].map((id) => shown.curves.find((curve) => curve.id === id)?.chances.at(-1) ?? 0);
    const days = down + fit < 0.9 && FURTHER_DAYS.find((days) => days * DAY > seconds);
    const sentences = [shown !== plans[0] && shown.headline, (shown !== plans[0] || goal !== "fit") && shown.recovery];
    const each = members.length > 0 && chancesTable(say("who"), member_columns, members);
    return [
      isCrowd && crowdCharts(comparison, width),
      h("h3", {}, shown.label),
      sentences.map((sentence) => sentence && h("p", {}, sentence)),
      members.length > MOST_MEMBERS ? folded(say("one-by-one"), each) : each,
      !isCrowd && timeChart(axis, shown.curves, width),
      days ? action(say("further", { days }), { horizon: horizonOf(days * DAY) }) : null,
      shown.finals.map((finals) => finalsChart(finals, within, width)),
      h(
        "section",
        { class: "odds-notes" },
        h("h3", {}, say("assumptions")),
        h("ul", {}, ...shown.assumptions.map((text) => h("li", {}, text))),
      ),
    ];
  }

  return () => {
    if (revision !== store.screen.revision) change({}, TYPING_MS);
    revision = store.screen.revision;
    const everyone = [...groups(), ...byName(living()).map((one) => ({ ...one, members: [one.id] }))];
    const picked = everyone.find(({ id }) => id === state.who) ?? everyone[0];
    const { horizon, first, own, act, refine } = state;
    const who = picked.members;
    const seconds = horizon && Math.round(Number(horizon.count) * horizon.size);
    const fault = !who.length
      ? say("nobody")
      : seconds !== null && !(seconds > 0 && seconds <= LONGEST) && say("bad-horizon");
    const { answer, isFinal, status, busy } = ask(
      !fault && { who, seconds, plans: [first, ...own], propose: true, act, refine },
    );
    const { comparison, unanswered = [], shorter, ideas = [] } = answer ?? {};
    const shown = comparison?.plans.find(({ label }) => label === chosen) ?? comparison?.plans[0];
    if (answer && !document.activeElement?.matches(".odds-horizon input")) usual = horizonOf(answer.seconds);
    const summary = stack(
      comparison && shown && sideBySide(comparison, shown),
      unanswered.map((plan) => removable(plan.label, unansweredLine(plan))),
      shorter && action(say("shorter", { within: shorter.label }), { horizon: horizonOf(shorter.at) }),
      isFinal && comparison?.plans.some(({ exact }) => !exact) && !refine && action(say("refine"), { refine: true }),
    );
    const details = h(
      "div",
      { class: "stack", depends: [shown, document.querySelector(".pn")?.clientWidth] },
      () => answer && comparison && shown && inDetail(answer, comparison, shown),
    );
    return panelOf(
      h(
        "div",
        { class: "pn-pair" },
        labelled(
          say("who"),
          dropDown(everyone, picked.id, (who) => change({ who })),
        ),
        horizonField(horizon ?? usual, (horizon) => change({ horizon }, TYPING_MS)),
      ),
      fault ? errorLine(fault) : status,
      h("div", { class: "stack odds-results", hidden: !answer, ...busy }, summary, whatIf(ideas), details),
    );
  };
}
