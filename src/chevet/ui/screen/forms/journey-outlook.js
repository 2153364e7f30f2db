// @ts-check
// What a journey's plan comes to: how far they go in a day, when they arrive, and whether the stocks last.
import { h } from "../../kit/draw.js";
import { warning } from "../../kit/widgets.js";
import { capital, page } from "../../lib.js";
import { say, store } from "../store.js";

const [HOUR, NOON] = [3600, 12];
// A campaign's clock counts from 08:00.
const FIRST_HOUR = 8;

const hoursFromStart = (seconds = 0) => (store.screen.board.now + seconds) / HOUR + FIRST_HOUR;
export const hourNow = () => hoursFromStart() % 24;
const noonsBy = (seconds = 0) => Math.floor((hoursFromStart(seconds) - NOON) / 24);

/** @param {number} metres */
const kilometres = (metres) => (metres / 1000).toLocaleString(page.language, { maximumFractionDigits: 1 });
/** @param {number} count */
const inDays = (count) => say(count < 2 ? "journey.one-day" : "journey.days", { count });

/** @param {View.Progress} progress */
function pace({ done, distance, a_day, days: planned }) {
  if (!a_day) return planned && say("journey.no-pace", { days: inDays(planned) });
  if (done) return say("journey.a-day", { a_day: kilometres(a_day) });
  const days = Math.min(planned ?? Infinity, Math.ceil((distance ?? Infinity) / a_day));
  const whole = Math.min(distance ?? Infinity, days * a_day);
  return say("journey.pace", { a_day: kilometres(a_day), whole: kilometres(whole), days: inDays(days) });
}

/** @param {View.JourneyRow} journey @param {View.StockRow[]} stocks */
export function outlook({ progress, arrival, stocks: owners }, stocks) {
  const theirs = stocks.filter(({ team }) => owners.includes(team));
  // On the day of arrival, noon finds them at their goal.
  const meals = progress.seconds_left ? noonsBy(progress.seconds_left - 1) - noonsBy() : 0;
  /** @param {View.StockRow} stock */
  function lasting({ need, days, text }) {
    const words = `${capital(text)}.`;
    const used = days === null && theirs.find((other) => other.need === need && other.days !== null);
    if (used) return warning(`${words} ${say("journey.unused", { team: used.label })}`);
    if (days === null || days >= meals) return h("p", {}, words);
    return warning(`${words} ${say("journey.short", { days: inDays(meals - days) })}`);
  }
  const runOut = theirs.filter(({ days }) => (days ?? meals) < meals);
  const goHungry = runOut.some(({ need, has_lack }) => ["food", "water"].includes(need) && !has_lack);
  return [
    h("p", {}, h("b", {}, pace(progress)), arrival && ` ${capital(arrival)}.`),
    theirs.map(lasting),
    goHungry && h("p", {}, page.words["screen.journey.no-hunger"]),
  ];
}
