// Guerre Astrale's own forms.
import { choice, duration, hint, menu, number, row, spans, text, toggle } from "./controls.js";
import { say, store } from "./store.js";

const difficultyField = () =>
  number(say("difficulty"), {
    value: "10",
    signed: true,
    presets: ["8", "10", "12", "15", "20"].map((id) => ({ id, label: id })),
  });

const test = {
  icon: "dice",
  who: "some",
  build() {
    const stat = choice(say("test.stat"), store.options.choices.stat, "robustesse");
    const [score, difficulty, sight] = [
      number(say("test.score"), { signed: true }),
      difficultyField(),
      toggle(say("test.sight")),
    ];
    return {
      parts: [stat, score, difficulty, row(sight)],
      command: (who) => ({
        verb: "test",
        who,
        stat: score.value ?? stat.value,
        difficulty: difficulty.value,
        sight: sight.value,
      }),
    };
  },
};

const strain = {
  icon: "drop",
  who: "party",
  build() {
    const [difficulty, cause] = [
      difficultyField(),
      menu(say("strain.cause"), [{ id: "", label: "—" }, ...store.options.choices.strain]),
    ];
    return {
      parts: [difficulty, cause],
      command: (who) => ({ verb: "strain", who, difficulty: difficulty.value, cause: cause.value }),
    };
  },
};

const rest = {
  icon: "bed",
  who: "party",
  build() {
    const sleep = duration(say("rest.sleep"), spans("4h", "6h", "8h"));
    const idle = duration(say("rest.idle"), spans("20min", "1h", "2h", "8h"));
    return {
      parts: [sleep, idle, hint(say("rest.hint"))],
      preview: false,
      missing: "duration",
      command: (who) => (sleep.value || idle.value) && { verb: "rest", who, sleep: sleep.value, idle: idle.value },
    };
  },
};

const move = {
  icon: "steps",
  who: "party",
  build() {
    const gait = choice(say("move.gait"), store.options.choices.gait, "normal");
    const [difficult, fighting] = [
      toggle(say("move.difficult")),
      toggle(say("move.combat"), Boolean(store.screen.board.combat)),
    ];
    const lasting = duration(say("move.for"), spans("1min", "10min", "1h", "8h"), { placeholder: say("span.1turn") });
    return {
      parts: [gait, row(difficult, fighting), lasting],
      command: (who) => ({
        verb: "move",
        who,
        gait: gait.value,
        difficult: difficult.value,
        combat: fighting.value,
        for: lasting.value,
      }),
    };
  },
};

const define = {
  icon: "edit",
  build() {
    const [id, block] = [
      text(say("name"), { required: true }),
      text(say("define.block"), { required: true, lines: 8 }),
    ];
    return {
      focus: id.input,
      parts: [id, block],
      command: () => id.value && block.value && { verb: "define", id: id.value, text: block.value },
    };
  },
};

export const GUERRE_ASTRALE = {
  forms: { test, strain, rest, move, define },
  toolbar: ["test", "strain", "rest", "move"],
  firstFields: ["pv", "robustesse", "vitesse", "move"],
  travelFields: ["temperature", "sleep", "light"],
  travelHazards: [],
};
