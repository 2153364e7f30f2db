// The forms about the whole table: time, turn order and real dice.
import { icon } from "../icons.js";
import { h } from "../lib.js";
import { changed, chip, duration, group, hint, row, spans, text, toggle } from "./controls.js";
import { redraw } from "./dom.js";
import { ask, names, say, store, together } from "./store.js";

const advance = {
  icon: "hourglass",
  build() {
    const [lasting, until] = [duration(say("advance.for"), []), toggle(say("advance.until"))];
    const skip = (span) => () => {
      lasting.input.value = span.id;
      lasting.input.form.requestSubmit();
    };
    const presets = spans(
      "1turn",
      "1min",
      "10min",
      "30min",
      "2h",
      "4h",
      "12h",
      "2days",
      "3days",
      "1week",
      "2weeks",
      "30days",
    );
    return {
      focus: lasting.input,
      parts: [
        row(until),
        group(say("advance.at-once"), row(presets.map((span) => chip(span.label, skip(span))))),
        lasting,
      ],
      preview: false,
      missing: "duration",
      command: () => (lasting.value || until.value) && { verb: "advance", duration: lasting.value, until: until.value },
    };
  },
};

function orderList(order, fighting) {
  const node = h("ol", { class: "order-list" });
  const change = (action) => () => {
    action();
    draw();
    changed(node);
  };
  const move = (name, to) => change(() => order.splice(to, 0, ...order.splice(order.indexOf(name), 1)));
  const mover = (name, way, to) => {
    const onclick = move(name, to);
    const props = {
      type: "button",
      class: "btn quiet",
      "data-key": `${way} ${name}`,
      "aria-label": say(`order.${way}`, { name }),
      onclick,
    };
    return h("button", { ...props, title: props["aria-label"], disabled: to < 0 || to >= order.length }, icon(way));
  };
  let dragged = null;
  const grip = (name) => {
    const ondragstart = (event) => {
      dragged = name;
      event.dataTransfer.setData("text/plain", name);
      event.dataTransfer.setDragImage(event.currentTarget.parentNode, 0, 0);
    };
    return h(
      "span",
      { class: "grip", draggable: "true", ondragstart, ondragend: () => (dragged = null) },
      icon("menu"),
    );
  };
  const line = (name, index) => {
    const flip = change(() => fighting.delete(name) || fighting.add(name));
    const props = { class: "chip toggle", "aria-pressed": fighting.has(name), "data-key": name };
    const ondragover = (event) => dragged && event.preventDefault();
    const ondrop = (event) => {
      event.preventDefault();
      move(dragged, index)();
    };
    return h(
      "li",
      { ondragover, ondrop },
      grip(name),
      chip([h("span", { class: "box" }, icon("check")), name], flip, props),
      mover(name, "up", index - 1),
      mover(name, "down", index + 1),
    );
  };
  const draw = () => redraw(node, [order, [...fighting]], () => order.map(line));
  draw();
  return node;
}

function changesTo(running, wanted) {
  const joining = wanted.filter((name) => !running.order.includes(name));
  const leaving = running.order.filter((name) => !wanted.includes(name));
  if (!wanted.length) return [{ verb: "combat", action: "end" }];
  const unsorted = [...running.order, ...joining].filter((name) => wanted.includes(name));
  const moved = wanted.some((name, index) => name !== unsorted[index]);
  // Leaving comes last: if it passes the turn, it must do so in the new order.
  const steps = [
    ["join", joining],
    ["order", moved ? wanted : []],
    ["leave", leaving],
  ];
  return steps.filter(([, who]) => who.length).map(([action, who]) => ({ verb: "combat", action, who }));
}

const combat = {
  icon: "sword",
  async build() {
    const able = (await ask("sheets")).filter(({ fields }) => fields.dead === "no");
    const proposed = names(able.sort((one, other) => other.initiative - one.initiative));
    const running = store.screen.board.combat;
    const order = [...new Set([...(running?.order ?? []), ...proposed])];
    const fighting = new Set(running?.order ?? (store.selection.length > 1 ? store.selection : proposed));
    const wanted = () => order.filter((name) => fighting.has(name));
    return {
      parts: [hint(say(running ? "order.hint" : "combat.hint")), orderList(order, fighting)],
      submit: say(running ? "do.order" : "do.combat"),
      preview: false,
      missing: running ? "change" : "fighters",
      command: () =>
        running
          ? together(changesTo(store.screen.board.combat ?? running, wanted()))
          : wanted().length > 0 && { verb: "combat", action: "start", who: wanted() },
    };
  },
};

const dice = {
  icon: "dice",
  build() {
    const typed = text(say("dice.values"), { required: true, placeholder: "38 7 12" });
    const words = () => typed.value?.split(/[\s,;]+/).filter(Boolean) ?? [];
    const isReadable = () => words().every((word) => /^\d+$/.test(word));
    typed.input.addEventListener("input", () =>
      typed.input.setCustomValidity(isReadable() ? "" : say("number-needed")),
    );
    const values = () => words().map((word) => (word === "00" ? 100 : Number(word)));
    return {
      focus: typed.input,
      parts: [typed, hint(say("dice.hint"))],
      command: () => typed.value && isReadable() && { verb: "dice", values: values() },
    };
  },
};

const last = {
  icon: "clock",
  who: "some",
  build({ tag }) {
    const presets = [...spans("1turn", "3turns", "1h", "1day"), { id: "ever", label: say("forever") }];
    const lasting = duration(say("last.left", { label: tag.label }), presets, { required: true });
    return {
      focus: lasting.input,
      parts: [lasting],
      command: (who) => lasting.value && { verb: "last", who, id: tag.id, duration: lasting.value },
    };
  },
};

export const TABLE_FORMS = { advance, combat, dice, last };
