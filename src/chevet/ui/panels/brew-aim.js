// @ts-check
// The GM says how deadly a draft should be, and its virulence is set to match.
import { h } from "../kit/draw.js";
import { attempts } from "../kit/query.js";
import { button, chip, group, row, textBox } from "../kit/widgets.js";
import { call } from "../transport.js";
import { say } from "./pieces.js";

const ONE_IN = [10, 5, 3, 2];
/** @param {HTMLElement} answer */
const onshow = (answer) => answer.scrollIntoView({ block: "nearest" });

/** @type {(asked: () => {draft: View.Draft, duration: string | null}, take: (virulence: number) => void) => Kit.Child} */
export function aiming(asked, take) {
  const tries = attempts();
  /** @type {{aimed: View.AimedBrew, about: string} | undefined} */
  let found;
  let typed = "";
  const situation = () => JSON.stringify(asked());

  /** @param {View.AimedBrew} aimed */
  function adopt(aimed) {
    take(aimed.virulence);
    found = { aimed, about: situation() };
  }

  /** @param {number} down */
  const aimAt = (down) =>
    tries.run(async () => {
      if (!(down >= 0 && down <= 100)) throw new Error(say("brew.aim.bad"));
      const about = situation();
      const aimed = await call("brew-aim", { ...asked(), down });
      found = { aimed, about };
      // The draft may have changed while the answer was worked out.
      if (aimed.reached && about === situation()) adopt(aimed);
    });
  const aimAtTyped = () => aimAt(Number(typed.replace(",", ".").replace("%", "").trim() || Number.NaN));

  return () => {
    const aimed = found?.about === situation() ? found.aimed : undefined;
    const other = textBox(typed, (text) => (typed = text), {
      class: "pn-percent",
      inputmode: "decimal",
      placeholder: "%",
      "aria-label": say("brew.aim.other"),
      onkeydown: ({ key }) => key === "Enter" && aimAtTyped(),
    });
    const chips = ONE_IN.map((count) => chip(say("brew.aim.one-in", { count }), null, () => aimAt(100 / count)));
    const isOffered = aimed && aimed.virulence !== (asked().draft.entry.virulence ?? 0);
    return [
      group(say("brew.aim"), row(chips, other, typed && button(null, say("brew.aim.go"), aimAtTyped))),
      h("div", { role: "status" }, tries.isBusy ? say("working") : aimed && h("p", { onshow }, aimed.text)),
      isOffered && row(button(null, say("brew.aim.nearest", aimed), () => adopt(aimed))),
      tries,
    ];
  };
}
