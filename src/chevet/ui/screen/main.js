// @ts-check
// The GM's screen: puts its parts together and keeps them up to date.
import { countControls, draw, h, show } from "../kit/draw.js";
import { addressOf, follow } from "../transport.js";
import { commandBar } from "./bars/command-bar.js";
import { questionBox } from "./bars/question.js";
import { situation } from "./bars/situation.js";
import { topBar } from "./bars/top.js";
import { sides } from "./cards/sides.js";
import { drawer } from "./drawer.js";
import { onKey } from "./keys.js";
import { lastRevision, receive, say, store } from "./store.js";
import { coming } from "./story/coming.js";
import { story } from "./story/story.js";
import { underway } from "./story/underway.js";
// These forms are typed into as soon as their key is pressed, so they cannot wait to be fetched.
import "./forms/harm.js";
import "./forms/time.js";

/** @type {Kit.Child} */
let lost = "";
let isOver = false;

function parts() {
  const banners = situation();
  return [
    topBar(countControls(banners)),
    questionBox,
    h("main", { tabindex: -1 }, banners, sides, commandBar),
    h("aside", {}, drawer, underway, coming, story),
  ];
}

show(() =>
  h(
    "div",
    { id: "screen", "data-revision": store.recording ? store.screen && lastRevision() : store.screen?.revision },
    h("p", { class: "error lost", role: "alert" }, lost),
    store.screen && !isOver && parts,
  ),
);
document.addEventListener("keydown", (event) => store.screen && !isOver && onKey(event));

follow("screen", receive, {
  onLink(isUp, refused) {
    if (isUp && !lost) return;
    lost = isUp ? "" : (refused?.message ?? say("lost"));
    draw();
  },
  onEnd({ message }) {
    [lost, isOver] = [[`${message} `, h("a", { href: addressOf() }, say("home"))], true];
    draw();
  },
});
