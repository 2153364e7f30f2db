// @ts-check
// The GM lets phones in and hands out seats: one code at a time, so that nobody scans a neighbour's.
import { icon } from "../icons.js";
import { h } from "../kit/draw.js";
import { query } from "../kit/query.js";
import {
  button,
  closeModal,
  complain,
  dropDown,
  errorLine,
  folded,
  footnote,
  labelled,
  looseRow,
  modal,
  muted,
  pressable,
  tick,
  toast,
} from "../kit/widgets.js";
import { page, t } from "../lib.js";
import { cardOf, cards, names } from "../screen/store.js";
import { call, seatAddress, send } from "../transport.js";
import { panelOf } from "./pieces.js";

const TV = "";

/** @type {(key: string, params?: Record<string, unknown>) => string} */
const say = (key, params) => t(`web.seats.${key}`, params);
/** @param {View.Place} place */
const nameOf = (place) => (place.id === TV ? say("tv") : place.who);
/** @param {View.Place} place */
const qrCode = (place) => h("img", { class: "seat-qr", src: place.qr, alt: say("qr", { who: nameOf(place) }) });
/** @type {(place: View.Place, label: string, kind?: string) => Kit.Child} */
const link = (place, label, kind = "") =>
  h(
    "a",
    { class: `btn ${kind}`, href: seatAddress(place), target: "_blank", rel: "noopener" },
    icon(place.id === TV ? "tv" : "eye"),
    label,
  );

// The GM turns his screen to the player, so the code must cover every secret on it.
/** @param {View.Place} place */
const showAlone = (place) =>
  modal(
    { class: "seat-cover", "aria-label": nameOf(place) },
    h("h2", {}, nameOf(place)),
    qrCode(place),
    muted(say("scan")),
    button(null, say("back"), closeModal),
  );

async function sharedScreenOnly() {
  const { places } = await call("give-seat", { id: TV });
  const shared = places.filter(({ id }) => id === TV).map((place) => link(place, say("open-tv"), "primary"));
  return panelOf(h("p", {}, say("page.tv")), shared, muted(say("page.phones")));
}

/** @type {Kit.Panel} */
export function panel() {
  if (!page.installed) return sharedScreenOnly();
  /** @type {string | null} */
  let unfolded = null;
  /** @type {string | null} */
  let address = null;

  const ask = query(() => call("seats", { address }));
  let changes = 0;

  /** @param {Promise<unknown>} request */
  const change = (request) => request.then(() => (changes += 1), complain);

  /** @param {View.Place} place */
  function unfold({ id }) {
    unfolded = unfolded === id ? null : id;
    return unfolded !== null && change(call("give-seat", { id, address }));
  }

  /** @param {View.Place} place */
  async function revoke(place) {
    await call("revoke-seat", { id: place.id, address });
    unfolded = null;
    toast(say("revoked", { who: nameOf(place) }));
  }

  /** @param {View.Card} card */
  const ownDice = ({ name, manual }) =>
    tick(say("manual"), manual, (checked, box) =>
      send({ verb: "set", who: [name], fields: { rolls: checked ? "manual" : "auto" } }).catch((refused) => {
        box.checked = manual;
        complain(refused);
      }),
    );

  /** @param {HTMLElement} node */
  const onshow = (node) => node.parentElement?.scrollIntoView({ block: "nearest" });

  /** @type {(place: View.Place, seating: View.Seating) => Kit.Child} */
  function details(place, { phones }) {
    const card = cardOf(place.who);
    return h(
      "div",
      { class: "stack seat-details", onshow },
      place.qr && [qrCode(place), button(null, say("alone"), () => showAlone(place), { kind: "primary" })],
      !phones && muted(say("no-code")),
      place.url && h("code", { class: "muted" }, place.url),
      card && ownDice(card),
      looseRow(
        link(place, say("preview")),
        button(null, say("revoke"), () => change(revoke(place)), { kind: "danger" }),
      ),
    );
  }

  /** @type {(place: View.Place, seating: View.Seating) => Kit.Child} */
  function placeCard(place, seating) {
    const isOpen = unfolded === place.id && place.token !== null;
    const head = pressable(
      { class: "seat-head", "aria-expanded": isOpen },
      () => unfold(place),
      icon(place.id === TV ? "tv" : "phone"),
      h(
        "span",
        { class: "seat-name" },
        h("strong", {}, nameOf(place)),
        place.token && h("small", { class: "good" }, say("given")),
      ),
      seating.address && h("span", { class: "muted" }, say("show")),
      icon(isOpen ? "up" : "down"),
    );
    return h("div", { key: place.id, class: "card seat" }, head, isOpen && details(place, seating));
  }

  /** @param {View.Seating} seating */
  const phonesSwitch = ({ phones }) =>
    pressable(
      { class: "card seat-switch", role: "switch", "aria-checked": phones },
      () => change(call("phones", { on: !phones, address })),
      h(
        "span",
        { class: "seat-name" },
        h("strong", {}, say("phones")),
        footnote(say(phones ? "phones.on" : "phones.off")),
      ),
      h("span", { class: "switch" }),
    );

  /** @param {View.Seating} seating */
  function networkHelp(seating) {
    const options = seating.addresses.map((id) => ({ id, label: id }));
    const list = labelled(
      say("address"),
      dropDown(options, address ?? seating.address, (id) => (address = id)),
    );
    return folded(
      say("trouble"),
      h("p", {}, say("trouble.wifi")),
      h("p", {}, say("trouble.firewall")),
      options.length > 1 && list,
    );
  }

  return () => {
    const { answer: seating, error } = ask({ address }, changes, names(cards().filter((card) => !card.npc)));
    if (!seating) return errorLine(error);
    return h(
      "div",
      { class: "stack pn seats" },
      phonesSwitch(seating),
      seating.phones && !seating.address && h("p", { class: "error" }, say("no-network")),
      muted(say("intro")),
      seating.places.map((place) => placeCard(place, seating)),
      seating.address && networkHelp(seating),
    );
  };
}
