// @ts-check
// Setting out, or changing the plan of a journey under way, with what it comes to and its forecast.
import { icon } from "../../icons.js";
import { choice, control, held, menu, number, readAs, text, toggle } from "../../kit/controls.js";
import { h } from "../../kit/draw.js";
import { actionList, chip, columns, folded, group, hint, row, warning, when } from "../../kit/widgets.js";
import { capital, page } from "../../lib.js";
import { forecast } from "../../panels/forecast.js";
import { controlFor, fieldOf, hasField } from "../kit/derived.js";
import { scrolledTo } from "../kit/fields.js";
import { afterwards } from "../kit/preview.js";
import { register } from "../kit/registry.js";
import { keepFresh, say, store, together } from "../store.js";
import { hourNow, outlook } from "./journey-outlook.js";

const [DAWN, DUSK] = ["06:00", "18:00"];
const [USUAL_HOURS, HOURS_AT_SEA] = [8, 24];
const [IN_KM, IN_DAYS, IN_HOURS, IN_DEGREES] = [/km$/i, /(j|jours?|d|days?)$/i, /(h|heures?|hours?)$/i, /°\s*c?$/i];
const NONE = "none";

/** @param {unknown} value */
const written = (value) =>
  typeof value === "number" ? value.toLocaleString(page.language, { useGrouping: false }) : undefined;
/** With no hour, it is now. @param {string | undefined} start */
function isNight(start) {
  const hour = start ? Number.parseInt(start, 10) : hourNow();
  return hour < Number.parseInt(DAWN, 10) || hour >= Number.parseInt(DUSK, 10);
}

/** Degrees, or dice. @param {string} label @param {import("../../kit/controls.js").TextProps} props */
function degrees(label, props) {
  const plain = (typed = "") => typed.replace(IN_DEGREES, "").replace(/\s/g, "").replace(/−/g, "-").replace(",", ".");
  const isReadable = (typed = "") => /^([+-]?(\d*d\d+|\d+(\.\d+)?))+$/i.test(plain(typed));
  const field = text(label, { isReadable, ...props });
  return readAs(field, () => {
    const typed = plain(field.value);
    return !isReadable(typed) ? undefined : Number.isNaN(Number(typed)) ? typed : Number(typed);
  });
}

/** @param {View.FormField} field @param {string[]} first */
function hazards({ label, options }, first = []) {
  const chosen = held(first);
  const isChosen = (/** @type {View.Option} */ { id }) => chosen.get().includes(id);
  /** @param {View.Option} hazard */
  const pill = ({ id, label }) =>
    chip([label, icon("close")], true, () => chosen.set(chosen.get().filter((one) => one !== id)), { key: id });
  function view() {
    const [others, add] = [options.filter((one) => !isChosen(one)), (id = "") => chosen.set([...chosen.get(), id])];
    const list = actionList(say("journey.add"), others, add, { key: "add", class: "chip", "aria-label": label });
    return options.length > 0 && group(label, row(options.filter(isChosen).map(pill), others.length > 0 && list));
  }
  return control(() => (chosen.get().length ? chosen.get() : undefined), { view });
}

/**
 * The controls of the keys that the game has, each with the value that `journey` takes.
 * @param {View.Form} form
 * @param {View.JourneyRow} [under] the journey whose plan they begin with
 */
function planControls(form, under) {
  const was = under?.command ?? {};
  /** @param {string} key @param {RegExp} unit @param {(typed: number) => unknown} convert */
  function figure(key, unit, convert, props = {}) {
    const { label, placeholder, kind } = fieldOf(form, key);
    const named = under && ["distance", "days"].includes(key) ? say(`journey.new.${key}`) : label;
    const field = number(named, { placeholder, decimal: kind !== "integer", unit, ...props });
    return readAs(field, () => (field.value === undefined ? undefined : convert(field.value)));
  }
  const metres = (/** @type {number} */ km) => Math.round(km * 1000);
  const minutes = (/** @type {number} */ hours) => `${Math.round(hours * 60)}min`;
  const hoursOf = (seconds = 0) => written(Math.round(seconds / 36) / 100);
  const ways = ["foot", "cart", "ship"].map((id) => ({ id, label: say(`journey.by.${id}`) }));
  const firstWay = !was.carried ? "foot" : under?.seconds_a_day === HOURS_AT_SEA * 3600 ? "ship" : "cart";
  const way = menu(fieldOf(form, "carried").label, ways, firstWay);
  const usualHours = () =>
    under && way.value === firstWay
      ? hoursOf(under.seconds_a_day)
      : written(way.value === "ship" ? HOURS_AT_SEA : USUAL_HOURS);
  const starts = [
    ...(under ? [] : [{ id: undefined, label: say("journey.start.now") }]),
    ...(under && ![DAWN, DUSK].includes(was.start)
      ? [{ id: was.start, label: say("journey.start.at", { hour: was.start }) }]
      : []),
    { id: DAWN, label: say("journey.start.dawn") },
    { id: DUSK, label: say("journey.start.dusk") },
  ];
  /** @param {View.FormField} field */
  const weather = ({ key, label, placeholder }) =>
    degrees(label, { placeholder, value: written(was[key]) ?? was[key] });
  /** @param {View.FormField} field */
  const supply = ({ key }) => figure(key, IN_DAYS, (days) => `${days}days`);
  /** @type {Record<string, (field: View.FormField) => Kit.Control<any> & {label?: string, isMisread?(): boolean}>} */
  const makers = {
    distance: () => figure("distance", IN_KM, metres),
    days: () => figure("days", IN_DAYS, Number),
    daily: () =>
      figure("daily", IN_KM, metres, {
        value: written(was.daily && was.daily / 1000),
        placeholder: () => (hasField(form, "gait") && way.value === "foot" ? say("journey.own-pace") : ""),
      }),
    hours: () => figure("hours", IN_HOURS, minutes, { value: usualHours, required: true }),
    sleep: () =>
      figure("sleep", IN_HOURS, (hours) => (hours ? minutes(hours) : NONE), {
        value: under ? hoursOf(under.seconds_asleep) : written(USUAL_HOURS),
        required: true,
      }),
    carried: () => readAs(way, () => way.value !== "foot"),
    start: ({ label }) => choice(label, starts, was.start, { optional: !under }),
    gait: ({ label, options }) =>
      choice(
        label,
        options.filter(({ id }) => id !== "sprint"),
        was.gait ?? options[0].id,
      ),
    day: weather,
    night: weather,
    hazard: (field) => hazards(field, was.hazard),
    ambient: (field) => hazards(field, was.ambient),
    food: supply,
    water: supply,
  };
  return Object.fromEntries(
    form.fields.map((field) => [field.key, makers[field.key]?.(field) ?? controlFor(field, was[field.key])]),
  );
}

/** Those whose sheet has no Mouvement, and who would keep everyone from leaving. @param {string[]} who */
const withoutMove = (who) =>
  who.filter((name) => !Number(store.fresh.sheets?.find((sheet) => sheet.name === name)?.fields.move ?? 0));

/** `preset.number` is that of a journey to change. @type {Kit.Builder} */
async function journey(form, preset) {
  const [hasPaces, hasWeather] = [hasField(form, "gait"), hasField(form, "day")];
  if (hasPaces) await keepFresh("sheets");
  const underWay = () => store.screen.board.plans?.journeys.find(({ number }) => number === preset.number);
  const isChange = preset.number !== undefined;
  const plan = planControls(form, underWay());
  const values = () => Object.fromEntries(Object.entries(plan).map(([key, { value }]) => [key, value]));
  const before = values();
  const travellers = () => (isChange ? (underWay()?.progress.who ?? []) : store.selection);

  const isOwnPace = () => hasPaces && !plan.carried.value;
  const still = () => (isOwnPace() && !plan.daily.value ? withoutMove(travellers()) : []);
  const move = number(hasPaces ? say("journey.move") : "", { decimal: true, unit: /m$/i });
  const compared = toggle(say("journey.compare"));
  const shelter = degrees(say("journey.shelter"), { placeholder: say("journey.no-shelter") });
  const canCompare = () => hasWeather && !isChange && !plan.carried.value;
  const isCompared = () => canCompare() && compared.value;
  const isSheltered = () => isCompared() || (canCompare() && isNight(plan.start.value));
  // A forecast that left out a mistyped figure would mislead.
  const misread = () =>
    [...Object.values(plan), ...(isSheltered() ? [shelter] : []), ...(still().length ? [move] : [])].find((one) =>
      one.isMisread?.(),
    );

  /** What the GM has changed, since the story tells each key. */
  const changes = () =>
    Object.entries(values())
      .filter(([key, value]) => String(value) !== String(before[key]))
      .map(([key, value]) => [key, value ?? (["hazard", "ambient"].includes(key) ? [NONE] : NONE)]);
  const hasGoal = () => plan.distance.value !== undefined || plan.days.value !== undefined;

  /** @param {string | undefined} start @returns {Kit.Draft} */
  function leavingAt(start) {
    const who = travellers();
    if (!who.length || misread() || !plan.hours.value || !(hasGoal() || (isChange && changes().length))) return null;
    const day = (isSheltered() && isNight(start) ? shelter.value : undefined) ?? plan.day?.value;
    const keys = { ...(hasGoal() && { ...values(), start, day }), ...(isChange && Object.fromEntries(changes())) };
    const whole = isChange ? underWay()?.team : store.group?.word;
    return together(
      still().length > 0 && move.value !== undefined && { verb: "set", who: still(), fields: { move: move.value } },
      { verb: "journey", who: whole && hasGoal() ? [whole] : who, ...keys },
    );
  }
  const command = () => leavingAt(plan.start.value);

  /** @param {View.Plans | null} plans */
  function tell(plans) {
    const label = misread()?.label;
    if (label) return warning(say("number-needed", { label }));
    const shown = command() ? plans : isChange && store.screen.board.plans;
    if (!shown) return null;
    const theirs = shown.journeys.findLast(({ number }) => hasGoal() || number === preset.number);
    return theirs && outlook(theirs, shown.stocks);
  }
  const after = afterwards(command, tell);

  /** @returns {[string, Kit.Draft[]][]} */
  function plansToCompare() {
    const start = plan.start.value;
    if (!isCompared()) {
      /** @type {[string, Kit.Draft[]][]} */
      const kept = isChange ? [["as-planned", []]] : [];
      return [...kept, ["new-plan", [command()]]];
    }
    return [
      ["by-day", [leavingAt(isNight(start) ? DAWN : start)]],
      ["by-night", [leavingAt(isNight(start) ? start : DUSK)]],
    ];
  }
  const odds = forecast();
  function forecastNow() {
    const plans = plansToCompare().map(([key, drafts]) => ({
      label: say(`journey.${key}`),
      commands: drafts.flatMap((draft) => draft || []),
    }));
    const shown = odds(Boolean(command() && after.plans()) && { who: travellers(), plans });
    // Room is made for the comparison at once, so that it arrives in view.
    const roomy = scrolledTo("start", h("div", { style: { "min-height": "18rem" } }, shown));
    return [isCompared() && roomy, !isCompared() && shown];
  }

  const [goal, stocks] = [
    [plan.distance, plan.days],
    [plan.food, plan.water],
  ];
  const daily = when(() => !isOwnPace(), plan.daily);
  const clothes = page.words["screen.journey.clothes"];
  const mayBeCold = () =>
    hasWeather
      ? [plan.day, plan.night].some(({ value }) => String(value).startsWith("-"))
      : plan.hazard.value || plan.ambient.value;
  return {
    parts: [
      when(underWay, () => h("p", {}, h("b", {}, capital(underWay()?.label ?? "")), ` — ${underWay()?.text}`)),
      columns(!isChange && goal, daily, plan.hours, plan.sleep, plan.day, plan.night, !isChange && stocks),
      when(
        () => still().length,
        move,
        () => hint(say("journey.no-move", { names: still().join(", ") })),
      ),
      h("div", { class: "columns", style: { "align-items": "start" } }, plan.carried, plan.hazard, plan.ambient),
      clothes && when(mayBeCold, hint(clothes)),
      h("div", { class: "row ends" }, plan.start, when(canCompare, compared)),
      when(isSheltered, shelter),
      forecastNow,
      folded(
        say("more-options"),
        isChange && columns(goal),
        when(isOwnPace, plan.gait, row(plan.difficult), plan.daily),
        plan.name,
      ),
    ],
    focus: isChange ? undefined : plan.distance,
    command,
    isAimed: () => !isChange,
    submit: isChange ? say("journey.save") : undefined,
    get missing() {
      return !isChange ? say("journey.needs-end") : underWay() ? undefined : say("journey.over");
    },
    summary: after,
  };
}

register({ journey });
