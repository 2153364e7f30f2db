// @ts-check
// A test: of something on the sheet, or of a bare score.
import { folded, number, when } from "../kit/controls.js";
import { controlFor, derive } from "../kit/derived.js";
import { register } from "../kit/registry.js";
import { say } from "../store.js";

/** @type {Kit.Builder} */
function test(form, preset) {
  const [field] = form.fields;
  const [skill, score] = [controlFor(field), number(say("test.score"), { signed: true })];
  const tested = {
    node: when(() => score.value === undefined, skill),
    get value() {
      return score.value?.toString() ?? skill.value;
    },
  };
  const { shown, rare, command } = derive(form, preset, { [field.key]: tested });
  return { parts: [shown, folded(say("more-options"), score, rare)], command };
}

register({ test });
