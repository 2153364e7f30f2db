// Small pieces that the whole screen is built from.
import { icon } from "../icons.js";
import { h, percent } from "../lib.js";
import { say } from "./store.js";

export function button(symbol, label, onclick, { kind = "", ...props } = {}) {
  return h(
    "button",
    { type: "button", class: `btn ${kind}`, onclick, ...props },
    symbol && icon(symbol),
    h("span", {}, label),
  );
}

// Returns how to give the focus back to where it is now, even if that control has been redrawn since.
export function noteFocus() {
  const control = document.activeElement;
  const [home, { key }] = [control.closest("article, .side-head, .top, .situation"), control.dataset];
  return () => {
    const twin = key && home?.isConnected && home.querySelector(`[data-key="${CSS.escape(key)}"]`);
    const isBack = control.isConnected && control !== document.body;
    (isBack ? control : twin || document.querySelector("main")).focus({ preventScroll: true });
  };
}

const drawn = new WeakMap();

// Redraws only if `data` has changed, and gives the focus back to the control with the same data-key.
export function redraw(container, data, draw) {
  const fingerprint = JSON.stringify(data);
  if (drawn.get(container) === fingerprint) return;
  drawn.set(container, fingerprint);
  const focused = container.contains(document.activeElement) && document.activeElement !== container;
  const key = focused && document.activeElement.dataset.key;
  container.replaceChildren(...[draw()].flat(Infinity).filter(Boolean));
  if (!focused) return;
  const controls = [...container.querySelectorAll("[data-key]:not(:disabled)")];
  (controls.find((control) => control.dataset.key === key) ?? controls[0])?.focus({ preventScroll: true });
}

// Makes `nodes` the children, moving as few as it can, since a node that moves loses the focus.
export function arrange(container, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...container.children]) if (!wanted.has(child)) child.remove();
  nodes.forEach((node, index) => {
    if (container.children[index] !== node) container.insertBefore(node, container.children[index] ?? null);
  });
}

export const isTyping = () => document.activeElement?.matches("input, textarea, select") ?? false;

export const secretMark = () => h("span", { class: "secret-mark" }, icon("secret"), say("secret"));

const KIND_ICONS = { condition: "alert", hazard: "hourglass", disease: "disease", poison: "flask" };
const OWN_ICONS = {
  flame: ["enflamme", "incendie", "chaleur-extreme"],
  snow: ["grand-froid", "froid-extreme"],
  drop: ["ensanglante", "soif", "assoiffe"],
  fear: ["apeure", "terrorise", "intimide"],
  mug: ["emeche", "ivre", "ivre-mort"],
  bed: ["endormi", "alite", "extenue"],
};
export const effectIcon = ({ id, kind }) =>
  icon(Object.keys(OWN_ICONS).find((name) => OWN_ICONS[name].includes(id)) ?? KIND_ICONS[kind]);

export function rollTerms(roll) {
  const chance = roll.chance === null ? "" : say("chance", { chance: percent(roll.chance) });
  return [roll.dice, roll.need, chance].filter(Boolean).join(" · ");
}
