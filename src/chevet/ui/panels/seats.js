// @ts-check
// The GM lets phones in and hands out seats: one code at a time, so that nobody scans a neighbour's.
import { icon } from "../icons.js";
import { complain, h, modal, page, t, toast } from "../lib.js";
import { call, seatAddress, send } from "../transport.js";
import { button, field, foldOut, refill, tick, watch } from "./shared.js";

const TV = "";

/** @type {(key: string, params?: Record<string, unknown>) => string} */
const say = (key, params) => t(`web.seats.${key}`, params);
/** @param {View.Place} place */
const nameOf = (place) => (place.id === TV ? say("tv") : place.who);
/** @param {View.Place} place */
const qrCode = (place) => h("img", { class: "seat-qr", src: place.qr, alt: say("qr", { who: nameOf(place) }) });
/** @type {(place: View.Place, label: string, kind?: string) => HTMLElement} */
const link = (place, label, kind = "") =>
  h(
    "a",
    { class: `btn ${kind}`, href: seatAddress(place), target: "_blank", rel: "noopener" },
    icon(place.id === TV ? "tv" : "eye"),
    label,
  );

// The GM turns his screen to the player, so the code must cover every secret on it.
/** @param {View.Place} place */
function showAlone(place) {
  const cover = modal(
    { class: "seat-cover", "aria-label": nameOf(place) },
    h("h2", {}, nameOf(place)),
    qrCode(place),
    h("p", { class: "muted" }, say("scan")),
    button(null, say("back"), () => cover.close()),
  );
}

/** @param {HTMLElement} body */
async function sharedScreenOnly(body) {
  const { places } = await call("give-seat", { id: TV });
  const shared = places.filter(({ id }) => id === TV).map((place) => link(place, say("open-tv"), "primary"));
  refill(body, h("p", {}, say("page.tv")), shared, h("p", { class: "muted" }, say("page.phones")));
}

/** @type {Panel.Open} */
export async function open(container, ctx) {
  const body = h("div", { class: "stack pn seats" });
  container.append(body);
  if (!page.installed) return sharedScreenOnly(body).catch(complain);
  /** @type {string | null} */
  let unfolded = null;
  /** @type {string | null} */
  let address = null;

  /** @param {Promise<View.Seating>} seating */
  const show = (seating) => seating.then(draw, complain);
  const reload = () => show(call("seats", { address }));

  /** @param {View.Place} place */
  function unfold({ id }) {
    unfolded = unfolded === id ? null : id;
    return unfolded === null ? reload() : show(call("give-seat", { id, address }));
  }

  /** @param {View.Place} place */
  async function revoke(place) {
    const left = await call("revoke-seat", { id: place.id, address });
    toast(say("revoked", { who: nameOf(place) }));
    return left;
  }

  /** @param {View.Card} card */
  function ownDice({ name, manual }) {
    /** @param {boolean} checked */
    const change = (checked) =>
      send({ verb: "set", who: [name], fields: { rolls: checked ? "manual" : "auto" } }).catch((refused) => {
        complain(refused);
        reload();
      });
    return tick(say("manual"), manual, change, `dice ${name}`);
  }

  /** @type {(place: View.Place, seating: View.Seating) => HTMLElement} */
  function details(place, { phones }) {
    const card = ctx.screen().board.cards.find(({ name }) => name === place.who);
    return h(
      "div",
      { class: "stack seat-details" },
      place.qr && [qrCode(place), button(null, say("alone"), () => showAlone(place), { class: "btn primary" })],
      !phones && h("p", { class: "muted" }, say("no-code")),
      place.url && h("code", { class: "muted" }, place.url),
      card && ownDice(card),
      h(
        "div",
        { class: "row" },
        link(place, say("preview")),
        button(null, say("revoke"), () => show(revoke(place)), { class: "btn danger" }),
      ),
    );
  }

  /** @type {(place: View.Place, seating: View.Seating) => HTMLElement} */
  function placeCard(place, seating) {
    const isOpen = unfolded === place.id && place.token !== null;
    if (unfolded === place.id && !isOpen) unfolded = null;
    const head = h(
      "button",
      {
        type: "button",
        class: "seat-head",
        "aria-expanded": isOpen,
        "data-key": `seat ${place.id}`,
        onclick: () => unfold(place),
      },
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
    return h("div", { class: "card seat" }, head, isOpen && details(place, seating));
  }

  /** @param {View.Seating} seating */
  function phonesSwitch({ phones }) {
    const onclick = () => show(call("phones", { on: !phones, address }));
    return h(
      "button",
      {
        type: "button",
        class: "card seat-switch",
        role: "switch",
        "aria-checked": phones,
        "data-key": "phones",
        onclick,
      },
      h(
        "span",
        { class: "seat-name" },
        h("strong", {}, say("phones")),
        h("small", { class: "muted" }, say(phones ? "phones.on" : "phones.off")),
      ),
      h("span", { class: "switch" }),
    );
  }

  /** @param {View.Seating} seating */
  function networkHelp(seating) {
    const onchange = () => {
      address = menu.value;
      reload();
    };
    const options = seating.addresses.map((each) => h("option", { selected: each === seating.address }, each));
    const menu = h("select", { "data-key": "address", onchange }, options);
    return foldOut(
      "trouble",
      say("trouble"),
      h("p", {}, say("trouble.wifi")),
      h("p", {}, say("trouble.firewall")),
      options.length > 1 && field(say("address"), menu),
    );
  }

  /** @param {View.Seating} seating */
  function draw(seating) {
    refill(
      body,
      phonesSwitch(seating),
      seating.phones && !seating.address && h("p", { class: "error" }, say("no-network")),
      h("p", { class: "muted" }, say("intro")),
      seating.places.map((place) => placeCard(place, seating)),
      seating.address && networkHelp(seating),
    );
    body.querySelector(".seat-details")?.parentElement?.scrollIntoView({ block: "nearest" });
  }

  watch(ctx, ({ board }) => board.cards.filter((card) => !card.npc).map((card) => [card.name, card.manual]), reload);
  await reload();
}
