// @ts-check
// An epidemic with its first case, and the count of a crowd.
import { byName, figures, REPLACED, text } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { button, hint } from "../../kit/widgets.js";
import { fieldOf } from "../kit/derived.js";
import { person, secretRoll } from "../kit/people.js";
import { picker } from "../kit/picker.js";
import { register } from "../kit/registry.js";
import { counted } from "../pieces.js";
import { COUNTED, cards, names, onStage, say, select, selected, store, teams, together } from "../store.js";

const USUAL_CONTACTS = "2";

// With nobody picked, it is everyone.
const members = () => (store.selection.length ? selected().filter((card) => !card.dead) : onStage());

// One of a crowd, before a stray monster or a hero.
function likelyFirst() {
  const npcs = names(members().filter((card) => card.npc));
  return npcs.find((name) => teams().some((team) => team.members.includes(name))) ?? npcs[0] ?? members()[0]?.name;
}

/** @type {Kit.Builder} */
function epidemic(form) {
  const disease = picker(fieldOf(form, "id").label, ["disease"]);
  const hasBegun = () => members().some((card) => card.tags.some((tag) => tag.id === disease.value));
  const first = person(say("epidemic.first"), {
    among: () => byName(members()),
    proposed: () => (hasBegun() ? undefined : likelyFirst()),
  });
  const presets = [...figures(1, 2, 3, 5), { id: say("epidemic.all"), label: say("epidemic.all") }];
  const contacts = text(fieldOf(form, "contacts").label, {
    value: USUAL_CONTACTS,
    required: true,
    presets,
    ...REPLACED,
  });
  const secret = secretRoll(fieldOf(form, "secret"), true);
  return {
    parts: [() => !store.selection.length && hint(say("epidemic.everyone")), disease, first, contacts, secret],
    command(who) {
      if (!disease.value || !contacts.value) return null;
      const shared = { id: disease.value, secret: secret.value };
      const team = teams().find(({ name }) => name === store.group?.word);
      // A team's name goes on covering whoever joins it.
      const among = !who.length ? [say("epidemic.all")] : team ? [team.name] : who;
      return together(first.value && { verb: "apply", who: [first.value], save: false, ...shared }, {
        verb: "epidemic",
        among,
        contacts: contacts.value,
        ...shared,
      });
    },
  };
}

/** @type {Kit.Builder} */
function census() {
  const counts = () => {
    const all = store.selection.length ? selected() : cards().filter((card) => !card.offstage);
    return [
      { word: "total", who: names(all) },
      ...Object.entries(COUNTED).map(([word, test]) => ({ word, who: names(members().filter(test)) })),
      { word: "dead", who: names(all.filter((card) => card.dead)) },
    ];
  };
  /** @param {{word: string, who: string[]}} count */
  const tile = ({ word, who }) =>
    button(null, [h("b", {}, who.length), counted(word, who.length, "")], () => select(who), { disabled: !who.length });
  /** @param {boolean} isolated */
  const set = (isolated) => {
    const who = names(members().filter((card) => card.isolated !== isolated && card.sick === isolated));
    return who.length > 0 && { verb: "set", who, fields: { isolated } };
  };
  return {
    parts: h("div", { class: "census" }, () => counts().map(tile)),
    command: () => set(true),
    also: [{ label: say("census.release"), command: () => set(false) }],
    missing: say("census.nobody"),
  };
}

register({ epidemic, census });
