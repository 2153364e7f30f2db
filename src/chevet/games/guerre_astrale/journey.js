// @ts-check
// Setting out: the plan, how far it goes and how long the stocks last, and its forecast.
import { choice, number, toggle } from "../../ui/kit/controls.js";
import { h } from "../../ui/kit/draw.js";
import { columns, folded, hint, row, warning, when } from "../../ui/kit/widgets.js";
import { page } from "../../ui/lib.js";
import { forecast } from "../../ui/panels/forecast.js";
import { controlFor, fieldOf } from "../../ui/screen/kit/derived.js";
import { scrolledTo } from "../../ui/screen/kit/fields.js";
import { afterwards } from "../../ui/screen/kit/preview.js";
import { keepFresh, say, store, together } from "../../ui/screen/store.js";

const HOUR = 3600;
// A campaign's clock counts from 08:00.
const [FIRST_HOUR, DAWN, DUSK] = [8, 6, 18];
const USUAL_HOURS = "8";
const [IN_KM, IN_DAYS, IN_HOURS, IN_DEGREES] = [/km$/i, /(j|jours?|d|days?)$/i, /(h|heures?|hours?)$/i, /°\s*c?$/i];

/** @param {number} metres */
const kilometres = (metres) => (metres / 1000).toLocaleString(page.language, { maximumSignificantDigits: 3 });
/** @param {number} count */
const inDays = (count) => say(count < 2 ? "journey.one-day" : "journey.days", { count });
const inMinutes = (hours = 0) => `${Math.round(hours * 60)}min`;
const hourNow = () => (store.screen.board.now / HOUR + FIRST_HOUR) % 24;
/** @param {number} hour */
const isNight = (hour) => hour < DAWN || hour >= DUSK;

/** The days on the road, and what is worth knowing of them. @param {View.Plans} plans @param {string[]} who */
function outlook({ journeys, stocks, teams }, who) {
  const { progress } = journeys.reduce((one, other) => (one.number > other.number ? one : other));
  const { distance, days: planned } = progress;
  const a_day = progress.a_day ?? 0;
  const days = Math.min(planned ?? Infinity, distance ? Math.ceil(distance / a_day) : Infinity);
  const whole = Math.min(distance ?? Infinity, days * a_day);
  /** @param {View.StockRow} stock */
  const isTheirs = ({ team }) =>
    teams.find(({ name }) => name === team)?.members.some((name) => who.includes(name)) ?? true;
  const theirs = stocks.filter(isTheirs);
  /** @param {View.StockRow} stock */
  const lasting = ({ need, days: served }) => {
    if (served === null) {
      const first = theirs.find((other) => other.need === need && other.days !== null);
      return first && warning(say(`journey.${need}-unused`, { team: first.label }));
    }
    if (!served) return warning(say(`journey.no-${need}`));
    const words = say(`journey.${need}-lasts`, { days: inDays(served) });
    return served < days
      ? warning(`${words} ${say("journey.short", { days: inDays(days - served) })}`)
      : h("p", {}, words);
  };
  const pace = say("journey.pace", { a_day: kilometres(a_day), whole: kilometres(whole), days: inDays(days) });
  const runsOut = theirs.some((stock) => (stock.days ?? Infinity) < days);
  return {
    days,
    lines: [h("p", {}, h("b", {}, pace)), theirs.map(lasting), runsOut && h("p", {}, say("journey.no-hunger"))],
  };
}

/** Those whose sheet has no Mouvement, and who would keep everyone from leaving. @param {string[]} who */
const withoutMove = (who) =>
  who.filter((name) => !Number(store.fresh.sheets?.find((sheet) => sheet.name === name)?.fields.move ?? 0));

/** @type {Kit.Builder} */
export async function journey(form) {
  await keepFresh("sheets");
  /** @param {string} key */
  const field = (key) => controlFor(fieldOf(form, key));
  /** @param {string} key @param {RegExp} unit */
  function figure(key, unit, props = {}) {
    const { label, placeholder, kind, signed } = fieldOf(form, key);
    return number(label, { placeholder, signed, decimal: kind !== "integer", unit, ...props });
  }
  const figures = {
    distance: figure("distance", IN_KM),
    days: figure("days", IN_DAYS),
    day: figure("day", IN_DEGREES),
    night: figure("night", IN_DEGREES),
    food: figure("food", IN_DAYS),
    water: figure("water", IN_DAYS),
  };
  const fields = { ...figures, difficult: field("difficult"), name: field("name") };
  const [hours, sleep] = ["hours", "sleep"].map((key) => figure(key, IN_HOURS, { value: USUAL_HOURS, required: true }));
  const move = number(say("journey.move"), { decimal: true, unit: /m$/i });
  const { label, options } = fieldOf(form, "gait");
  const gait = choice(
    label,
    options.filter(({ id }) => id !== "sprint"),
    "normal",
  );
  const starts = { now: undefined, dawn: DAWN, dusk: DUSK };
  const start = choice(
    fieldOf(form, "start").label,
    Object.entries(starts).map(([key, id]) => ({ id, label: say(`journey.start.${key}`) })),
    undefined,
    { optional: true },
  );
  const shelter = number(say("journey.shelter"), {
    signed: true,
    decimal: true,
    unit: IN_DEGREES,
    placeholder: say("journey.no-shelter"),
  });
  const isSheltered = () => compared.value || isNight(start.value ?? hourNow());
  const isStill = () => withoutMove(store.selection).length > 0;
  // A forecast that left out a mistyped figure would mislead.
  const misread = () =>
    [...Object.values(figures), hours, sleep, ...(isSheltered() ? [shelter] : []), ...(isStill() ? [move] : [])].find(
      (one) => one.isMisread(),
    );
  const compared = toggle(say("journey.compare"));

  /** @param {string[]} who @param {number | undefined} hour @returns {Kit.Draft} */
  function leavingAt(who, hour) {
    const given = Object.fromEntries(Object.entries(fields).map(([key, { value }]) => [key, value]));
    if (!who.length || misread() || (given.distance === undefined && given.days === undefined)) return null;
    /** @param {string} key @param {number} factor */
    const times = (key, factor) => ({
      [key]: given[key] === undefined ? undefined : Math.round(Number(given[key]) * factor),
    });
    const still = withoutMove(who);
    const pace = still.length > 0 &&
      move.value !== undefined && { verb: "set", who: still, fields: { move: move.value } };
    return together(pace, {
      verb: "journey",
      ...given,
      who: store.group?.word ? [store.group.word] : who,
      hours: inMinutes(hours.value),
      sleep: sleep.value ? inMinutes(sleep.value) : "none",
      gait: gait.value,
      start: hour === undefined ? undefined : `${hour}:00`,
      day: (isNight(hour ?? hourNow()) ? shelter.value : undefined) ?? given.day,
      ...times("distance", 1000),
      ...times("food", who.length),
      ...times("water", who.length),
    });
  }
  /** @param {string[]} who */
  const command = (who) => leavingAt(who, start.value);

  const odds = forecast();
  const after = afterwards(command, tell);
  /** @param {View.Plans | null} plans */
  const outlookOf = (plans) => (plans?.journeys.length ? outlook(plans, store.selection) : null);
  function forecastNow() {
    const [who, days] = [store.selection, outlookOf(after.plans())?.days ?? 0];
    const [chosen, byNight] = [start.value, isNight(start.value ?? hourNow())];
    const departures = compared.value ? [byNight ? DAWN : chosen, byNight ? chosen : DUSK] : [chosen];
    const plans = departures.flatMap((hour) => {
      const plan = leavingAt(who, hour);
      const label = say(isNight(hour ?? hourNow()) ? "journey.by-night" : "journey.by-day");
      return plan ? { label, commands: [plan] } : [];
    });
    const shown = odds(days > 0 && plans.length > 0 && { who, plans });
    // Room is made for the comparison at once, so that it arrives in view.
    const roomy = scrolledTo("start", h("div", { style: { "min-height": "18rem" } }, shown));
    return [compared.value && roomy, !compared.value && shown];
  }

  /** @param {View.Plans | null} plans */
  function tell(plans) {
    const label = misread()?.label;
    return label ? warning(say("number-needed", { label })) : outlookOf(plans)?.lines;
  }

  return {
    parts: [
      columns(fields.distance, fields.days, hours, sleep, fields.day, fields.night, fields.food, fields.water),
      when(isStill, move, () => hint(say("journey.no-move", { names: withoutMove(store.selection).join(", ") }))),
      h("div", { class: "row ends" }, start, compared),
      when(isSheltered, shelter),
      forecastNow,
      folded(say("journey.more"), gait, row(fields.difficult), fields.name),
    ],
    focus: fields.distance,
    command,
    missing: say("journey.needs-end"),
    summary: after,
  };
}
