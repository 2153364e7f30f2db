// @ts-check
// What Guerre Astrale's forms need beyond their verbs and forms.toml.
import { derive } from "../../ui/screen/kit/derived.js";
import { register } from "../../ui/screen/kit/registry.js";
import { store } from "../../ui/screen/store.js";

/** @type {Kit.Builder} */
const move = (form, preset) =>
  derive(form, { combat: !preset.isKept && Boolean(store.screen.board.combat), meanwhile: preset.isKept, ...preset });

/** @type {Kit.Builder} */
const rest = (form, preset) => derive(form, { meanwhile: preset.isKept, ...preset });

register({ move, rest });
