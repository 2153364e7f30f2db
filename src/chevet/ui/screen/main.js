// The GM's screen: puts its parts together and keeps them up to date.
import { h } from "../lib.js";
import { drawBars, situation, toolbar, topBar } from "./bars.js";
import { commandBar } from "./command-bar.js";
import { drawDice, questionBox } from "./dice.js";
import { drawer } from "./drawer.js";
import { listenToKeys } from "./keys.js";
import { drawParty, partyNodes } from "./party.js";
import { complain, follow, homeAddress, on, receive, say, store } from "./store.js";
import { comingNode, drawComing, drawStory, storyNode } from "./story.js";

const root = document.body.appendChild(h("div", { id: "screen" }));
const lost = h("p", { class: "error lost", role: "alert" });
const table = h("div", { class: "table" }, partyNodes);
root.append(lost);

function open() {
  root.append(
    topBar,
    h("main", { tabindex: "-1" }, toolbar, situation, questionBox, table, commandBar),
    h("aside", {}, drawer, comingNode, storyNode),
  );
  listenToKeys();
}

let turn = null;

function draw({ board }) {
  if (!topBar.isConnected) open();
  for (const part of [drawBars, drawParty, drawDice, drawComing, drawStory]) part();
  // Only where the party scrolls by itself: on a phone, the page would jump away from the button.
  if (board.combat?.turn !== turn && table.scrollHeight > table.clientHeight)
    table.querySelector(".turn")?.scrollIntoView({ block: "nearest" });
  turn = board.combat?.turn;
  root.dataset.revision = store.screen.revision;
}

on("screen", draw);
on("selection", drawParty);
// A form that closes ends the selection, and may have left a round of drinks to repeat.
on("selection", drawBars);

// In order, even when one of them has to fetch the forms' options first.
let received = Promise.resolve();
follow(
  (screen) => (received = received.then(() => receive(screen)).catch(complain)),
  (connected) => (lost.textContent = connected ? "" : say("lost")),
  (refused) => root.replaceChildren(h("p", { class: "error lost", role: "alert" }, refused.message, " ", h("a", { href: homeAddress() }, say("home")))),
);
