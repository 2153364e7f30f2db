// @ts-check
// Adding characters, and changing their sheets.
import { byName, number, text, toggle } from "../../kit/controls.js";
import { focusOn } from "../../kit/draw.js";
import { columns, folded, row, when } from "../../kit/widgets.js";
import { fold } from "../../lib.js";
import { fieldOf } from "../kit/derived.js";
import { nameChoice } from "../kit/fields.js";
import { formButton } from "../kit/form.js";
import { person } from "../kit/people.js";
import { register } from "../kit/registry.js";
import { firstFields, layOut, sharedFields, sheetControls, sheetFields, valuesOf } from "../kit/sheet-fields.js";
import { cards, keepFresh, names, say, store, teams, together } from "../store.js";
import { intoTheFight, noteOpening } from "./combat.js";
import { models } from "./preparation.js";

const NOT_ASKED = ["npc", "dead", "offstage"];
const isFirst = (/** @type {{id: string}} */ { id }) => store.options.first_fields.includes(id);

/** A WHO for those about to be added, whatever numbers they are given. @param {string} written @param {boolean} areNumbered */
function newcomers(written, areNumbered) {
  return written.split(",").flatMap((one) => {
    const name = one.trim();
    if (!areNumbered && !models().some((model) => fold(model.name) === fold(name))) return [name];
    const elders = names(cards()).filter((other) => fold(other).startsWith(fold(`${name}-`)));
    return [`${name}-*`, ...elders.map((elder) => `-${elder}`)];
  });
}

/** @param {string} name @param {string[]} who */
function intoTeam(name, who) {
  const old = teams().find((team) => fold(team.name) === fold(name));
  return { verb: "team", name, who: [...who, ...(old ? [old.name] : [])] };
}

/** @type {Kit.Builder} */
async function add(form, preset) {
  await keepFresh("preparation");
  const npc = Boolean(preset.npc ?? true);
  const model = nameChoice(say("add.model"), () => (npc ? models() : []));
  const name = text(say("name"), { required: () => !model.value, placeholder: () => model.value, onkeydown });
  const count = number(say("add.count"), { placeholder: "1" });
  const team = text(say("add.team"), { presets: byName(teams()) });
  const [twin, offstage] = [person(fieldOf(form, "from").label), toggle(fieldOf(form, "offstage").label)];
  const usual = npc ? {} : store.options.new_hero;
  /** @param {string} id */
  const proposed = (id) => (models().find((one) => one.name === model.value)?.fields ?? usual)[id];
  const first = sheetControls(sheetFields(store.options.first_fields), proposed);
  const others = sheetControls(
    store.options.fields.filter((field) => !isFirst(field) && !NOT_ASKED.includes(field.id)),
    proposed,
  );

  /** Enter after a name is a step to the PV, which nobody means to leave to a default. @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || !name.value || model.value || twin.value || first[0].value) return;
    event.preventDefault();
    focusOn(`#${first[0].id}`, { preventScroll: false });
  }

  const who = () => name.value ?? model.value ?? "";
  const many = () => (count.value === 1 ? undefined : count.value);
  const added = () => newcomers(who(), many() !== undefined);
  function command() {
    const from = (name.value && model.value) || twin.value;
    const fields = valuesOf([...first, ...others], usual);
    const adding = {
      verb: "add",
      who: npc ? who() : [who()],
      fields,
      npc,
      count: many(),
      from,
      offstage: offstage.value,
    };
    return who() && together(adding, many() !== undefined && team.value && intoTeam(team.value, added()));
  }
  const fight = () => who() && together(command(), intoTheFight(added()));
  return {
    focus: name,
    parts: [
      model,
      name,
      columns(first, npc && count),
      when(many, team),
      npc && row(offstage),
      folded(
        say("add.more"),
        !npc && row(offstage),
        when(() => !model.value, twin),
        layOut(others),
      ),
    ],
    command,
    also: npc || store.screen.board.combat ? [{ label: say("add.and-fight"), command: fight }] : [],
    done: noteOpening,
  };
}

/** @type {Kit.Builder} */
async function set(_form, preset) {
  await keepFresh("sheets");
  const first = sheetFields(firstFields());
  const built = sharedFields([...first, ...store.options.fields.filter((field) => !first.includes(field))], preset);
  return { ...built, parts: [built.parts, !preset.isKept && row(formButton("field", {}, { kind: "quiet" }))] };
}

register({ add, set });
