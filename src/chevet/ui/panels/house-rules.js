// @ts-check
// The campaign's house rules: each in plain words, changed with one tap.
import { h } from "../lib.js";
import { call, send } from "../transport.js";
import { capital, chip, errorLine, keyed, refill, say, watch } from "./shared.js";

/** @type {Panel.Open} */
export async function open(container, ctx) {
  const error = errorLine(),
    list = h("div", { class: "stack" });
  container.append(h("div", { class: "stack pn" }, h("p", { class: "muted" }, say("house.intro")), error, list));
  /** @type {View.HouseRuleSetting[]} */
  let rules = [];
  /** @type {{ rule: View.HouseRuleSetting, message: string } | null} */
  let failure = null;

  /** @type {(rule: View.HouseRuleSetting, value: string) => Promise<void>} */
  async function set(rule, value) {
    if (ctx.screen().rules[rule.id] === value) return;
    failure = await send({ verb: "rule", values: { [rule.id]: value } }).then(
      () => null,
      ({ message }) => ({ rule, message }),
    );
    show();
  }

  /** @param {View.HouseRuleSetting} rule */
  function card(rule) {
    const current = ctx.screen().rules[rule.id];
    const usual = new Map(rule.values).get(rule.default);
    return h(
      "div",
      { class: "card stack pn-tight", role: "group", "aria-label": rule.title },
      h("h3", {}, rule.title),
      h("p", { class: "muted" }, rule.about),
      h(
        "div",
        { class: "row" },
        rule.values.map(([value, label]) =>
          chip(capital(label), value === current, () => set(rule, value), `${rule.id}=${value}`),
        ),
      ),
      current !== rule.default &&
        h(
          "small",
          { class: "row muted" },
          h("span", { class: "tag" }, say("house.changed")),
          say("house.default", { value: usual }),
        ),
      failure?.rule === rule && h("p", { class: "error", role: "alert" }, failure.message),
    );
  }

  const show = () => refill(list, rules.map(card));
  watch(ctx, (screen) => screen.rules, show);
  try {
    rules = await call("house-rules");
  } catch (refused) {
    error.textContent = refused.message;
  }
  show();
  keyed(list, `${ctx.topic}=${ctx.screen().rules[ctx.topic ?? ""]}`)?.focus();
}
