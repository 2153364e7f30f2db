// @ts-check
// The GM's screen: puts its parts together and keeps them up to date.
import { complain, h } from "../lib.js";
import { addressOf, follow } from "../transport.js";
import { commandBar, drawCommandBar } from "./bars/command-bar.js";
import { drawQuestion, questionBox } from "./bars/question.js";
import { drawSituation, situation } from "./bars/situation.js";
import { drawTop, toolbar, topBar } from "./bars/top.js";
import { drawSides, sides } from "./cards/sides.js";
import { drawer } from "./drawer.js";
import "./forms/index.js";
import { listenToKeys } from "./keys.js";
import { on, receive, say, store } from "./store.js";
import { comingNode, drawComing } from "./story/coming.js";
import { drawCorrection } from "./story/correction.js";
import { drawStory, storyNode } from "./story/story.js";
import { drawUnderway, underwayNode } from "./story/underway.js";

const lost = h("p", { class: "error lost", role: "alert" });
const root = document.body.appendChild(h("div", { id: "screen" }, lost));
const PARTS = [
  drawTop,
  drawSituation,
  drawQuestion,
  drawSides,
  drawCommandBar,
  drawUnderway,
  drawComing,
  drawStory,
  drawCorrection,
];

function open() {
  root.append(
    topBar,
    questionBox,
    h("main", { tabindex: "-1" }, toolbar, situation, sides, commandBar),
    h("aside", {}, drawer, underwayNode, comingNode, storyNode),
  );
  listenToKeys();
}

on("screen", () => {
  if (!topBar.isConnected) open();
  for (const draw of PARTS) draw();
  root.dataset.revision = String(store.screen.revision);
});
on("selection", drawSides);
on("recording", drawSituation);

// In order, even when one of them has to fetch the forms' options first.
let received = Promise.resolve();
follow(
  "screen",
  (screen) => {
    received = received.then(() => receive(screen)).catch(complain);
  },
  {
    onLink(isUp, refused) {
      lost.textContent = isUp ? "" : (refused?.message ?? say("lost"));
    },
    onEnd({ message }) {
      lost.replaceChildren(`${message} `, h("a", { href: addressOf() }, say("home")));
      root.replaceChildren(lost);
    },
  },
);
