// @ts-check
// A test: of something on the sheet or of a bare score, and what its result brings.
import { control, number } from "../../kit/controls.js";
import { folded } from "../../kit/widgets.js";
import { actions } from "../kit/actions.js";
import { controlFor, derive, fieldOf, hasField } from "../kit/derived.js";
import { secretRoll } from "../kit/people.js";
import { register } from "../kit/registry.js";
import { say } from "../store.js";

const TESTED = ["@"];

/** @type {Kit.Builder} */
function test(form, preset) {
  const [field] = form.fields;
  const [skill, score] = [controlFor(field), number(say("test.score"), { signed: true })];
  const tested = control(() => score.value?.toString() ?? skill.value, {
    view: () => score.value === undefined && skill,
  });
  /** @param {string} key */
  const outcome = (key) => hasField(form, key) && actions(fieldOf(form, key).label, "test", { optional: true });
  const [fail, success] = [outcome("fail"), outcome("success")];
  const secret = hasField(form, "secret") ? secretRoll(fieldOf(form, "secret")) : null;
  const { shown, rare, command } = derive(form, preset, { [field.key]: tested, secret, fail: null, success: null });
  return {
    parts: [shown, fail, folded(say("more-options"), success, score, rare)],
    command(who) {
      const roll = command(who);
      if (!roll || !fail || !success) return roll;
      const brought = { fail: fail.commands(TESTED), success: success.commands(TESTED) };
      return brought.fail && brought.success && { ...roll, ...brought };
    },
  };
}

register({ test });
