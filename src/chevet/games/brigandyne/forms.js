// @ts-check
// What Brigandyne's forms need beyond their verbs and forms.toml.
import { choice, control, figures, number, toggle } from "../../ui/kit/controls.js";
import { hint } from "../../ui/kit/widgets.js";
import { closeDrawer } from "../../ui/screen/drawer.js";
import { derive, fieldOf } from "../../ui/screen/kit/derived.js";
import { openForm } from "../../ui/screen/kit/form.js";
import { person } from "../../ui/screen/kit/people.js";
import { register } from "../../ui/screen/kit/registry.js";
import {
  act,
  cardsOf,
  formOf,
  keepFresh,
  names,
  onStage,
  say,
  selected,
  store,
  together,
} from "../../ui/screen/store.js";
import { call } from "../../ui/transport.js";

const AN_EVENING = { seconds: 12 * 3600, commands: 40 };

/** @param {{kind: string}} tag */
const isToxin = ({ kind }) => kind === "disease" || kind === "poison";
/** @param {{id: string}} tag */
const isHandicap = (tag) => fieldOf(formOf("ignore"), "condition").options.some(({ id }) => id === tag.id);

/** @type {Kit.Builder} */
function fall(form, preset) {
  const drowns = toggle(say("fall.drowns"));
  const derived = derive(form, preset, {}, [drowns]);
  /** @param {string[]} who */
  const drowning = (who) => drowns.value && { verb: "apply", who, id: "asphyxie" };
  return { ...derived, command: (who) => derived.command(who) && together(derived.command(who), drowning(who)) };
}

/** The last round, for as long as its scene lasts and somebody can still drink it. */
async function lastRound() {
  const [round] = await call("lately", { verb: "drink", since: ["scene", "combat"], ...AN_EVENING });
  if (!round) return null;
  const able = cardsOf(round.who).filter(({ dead, tags }) => !dead && !tags.some(({ id }) => id === "ivre-mort"));
  const drink = fieldOf(formOf("drink"), "drink").options.find(({ id }) => id === round.command.drink);
  if (!able.length) return null;
  return { command: { verb: "drink", ...round.command, who: names(able) }, drink, meal: round.command.meal };
}

/** @type {Kit.Builder} */
async function drink(form, preset) {
  const round = await lastRound();
  return derive(form, { drink: round?.drink?.id, meal: round?.meal, ...preset });
}

async function notices() {
  const round = !store.screen.board.combat && (await lastRound());
  if (!round) return [];
  const about = { drink: round.drink?.label ?? formOf("drink").title, who: round.command.who.join(", ") };
  const text = say(round.meal ? "round.with-meal" : "round.last", about);
  return [{ icon: "mug", text, label: say("round.again"), command: round.command }];
}

/** Those who can give care, the most skilled first. A patient is not proposed for his own. @param {View.Form} form @param {string} skill */
function healerFields(form, skill) {
  const able = () => {
    const scores = new Map(store.fresh.sheets?.map(({ name, fields }) => [name, Number(fields[skill])]));
    return onStage()
      .filter((card) => !card.down && card.can_act)
      .map(({ name, npc }) => ({ id: name, npc, score: scores.get(name) ?? 0 }))
      .sort((one, other) => other.score - one.score);
  };
  const by = person(fieldOf(form, "by").label, {
    nobody: say("aid.stranger"),
    among: () => able().map(({ id, score }) => ({ id, label: `${id} (${skill} ${score})` })),
    proposed: () => able().find(({ id, npc }) => !npc && !store.selection.includes(id))?.id,
  });
  const score = number(fieldOf(form, "skill").label, { required: true, presets: figures(35, 45, 55, 65) });
  return { by, skill: control(() => (by.value ? undefined : score.value), { view: () => !by.value && score }) };
}

/** What each source of the patient's wounds still owes. @param {string} label */
function sourceField(label) {
  /** @param {View.Owed} source */
  const describe = (source) => say(source.treated ? "aid.used" : "aid.owed", source);
  const sources = () => (selected().length === 1 ? selected()[0].sources : []);
  const options = () => sources().map((one) => ({ id: one.number, label: describe(one), disabled: one.treated }));
  const chosen = choice(label, options, () => sources().findLast(({ treated }) => !treated)?.number, {
    optional: true,
  });
  let patient = "";
  function view() {
    // What was picked for one patient says nothing of the next.
    if (patient !== JSON.stringify([store.selection, sources()])) chosen.reset();
    patient = JSON.stringify([store.selection, sources()]);
    if (sources().length) return chosen;
    return selected().map(({ name, sources }) =>
      hint(`${name} — ${sources.map(describe).join(", ") || say("aid.nothing")}`),
    );
  }
  return control(() => chosen.value, { view });
}

/** @type {Kit.Builder} */
async function firstAid(form, preset) {
  await keepFresh("sheets");
  return derive(form, preset, { source: sourceField(fieldOf(form, "source").label), ...healerFields(form, "HAB") });
}

/** @type {Kit.Builder} */
async function doctor(form, preset) {
  await keepFresh("sheets");
  return derive(form, preset, healerFields(form, "CNS"));
}

/** @type {Kit.Builder} */
function buy(form, preset) {
  const effects = [0, 20, 30].map((bonus) => ({ id: bonus, label: say(bonus ? "buy.bonus" : "buy.cures", { bonus }) }));
  const borne = selected()[0]?.tags.find(isToxin)?.id;
  const own = { item: undefined, for: undefined, bonus: choice(fieldOf(form, "bonus").label, effects, 0) };
  const derived = derive(form, { for: borne, ...preset }, own);
  /** @param {string[]} who */
  const andUse = (who) => together(derived.command(who), { verb: "use", who, item: derived.controls.item.value });
  return { ...derived, also: [{ label: say("buy.and-use"), command: andUse }] };
}

/** @type {Kit.Extras["care"]} */
function care({ name, sources }) {
  if (store.screen.board.combat || sources.every(({ treated }) => treated)) return null;
  return { icon: "bandage", label: say("card.aid"), run: () => openForm("first-aid", { who: [name] }) };
}

/** @type {Kit.Extras["tagActions"]} */
function tagActions({ name }, tag) {
  const who = [name];
  if (isToxin(tag))
    return [{ icon: "coin", label: say("tag.remedy"), run: () => openForm("buy", { who, for: tag.id }) }];
  const run = async () => (await act({ verb: "ignore", who, condition: tag.id })) && closeDrawer();
  return isHandicap(tag) ? [{ icon: "shield", label: say("tag.ignore"), run }] : [];
}

register({ fall, drink, "first-aid": firstAid, doctor, buy }, { care, tagActions, notices });
