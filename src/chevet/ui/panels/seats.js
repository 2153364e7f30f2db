// The GM hands out seats: one code at a time, so that nobody scans a neighbour's.
import { icon } from "../icons.js";
import { h, t, toast } from "../lib.js";
import { call, seatAddress, send } from "../transport.js";

const TV = "";

function howToOpen(onclick) {
  const step = (key) => h("li", {}, t(`web.seats.local.${key}`));
  return h(
    "div",
    { class: "card stack seats-local" },
    h("h3", {}, t("web.seats.local.title")),
    h("button", { type: "button", class: "btn primary", onclick }, t("web.seats.local.open")),
    h("ol", {}, step("firewall"), step("wifi")),
  );
}

const qrCode = (place, name) => h("img", { class: "seat-qr", src: place.qr, alt: t("web.seats.qr", { who: name }) });

// The GM turns his screen to the player, so the code must cover every secret on it.
function showAlone(place, name) {
  const cover = h(
    "dialog",
    { class: "seat-cover", "aria-label": name, onclose: () => cover.remove(), onkeydown: (event) => event.stopPropagation() },
    h("h2", {}, name),
    qrCode(place, name),
    h("p", { class: "muted" }, t("web.seats.scan")),
    h("button", { type: "button", class: "btn", onclick: () => cover.close() }, t("web.seats.back")),
  );
  document.body.append(cover);
  cover.showModal();
}

export async function open(container, ctx) {
  const body = h("div", { class: "stack seats" });
  container.replaceChildren(body);
  let seating, unfolded, address = "";

  const load = async (fetching) => {
    try {
      seating = await fetching();
      draw();
    } catch (refused) {
      toast(refused.message, "error");
    }
  };
  const reload = () => load(() => call("seats", { address }));

  function unfold({ id, who }) {
    unfolded = unfolded === who ? undefined : who;
    return unfolded === undefined ? draw() : load(() => call("give-seat", { id, address }));
  }

  const revoke = (id, name) =>
    load(async () => {
      const left = await call("revoke-seat", { id, address });
      unfolded = undefined;
      toast(t("web.seats.revoked", { who: name }));
      return left;
    });

  function ownDice(card) {
    const onchange = ({ target }) =>
      send({ verb: "set", who: [card.name], fields: { rolls: target.checked ? "manual" : "auto" } }).catch((refused) => {
        target.checked = !target.checked;
        toast(refused.message, "error");
      });
    return h("label", { class: "seat-dice" }, h("input", { type: "checkbox", checked: card.manual, "data-key": `dice ${card.name}`, onchange }), t("web.seats.manual"));
  }

  function details(place, name) {
    const card = ctx.screen().board.cards.find((each) => each.name === place.who);
    return [
      place.qr && qrCode(place, name),
      place.qr && h("button", { type: "button", class: "btn primary", onclick: () => showAlone(place, name) }, t("web.seats.alone")),
      h("code", { class: "muted" }, place.url ?? seatAddress(place)),
      card && ownDice(card),
      h(
        "div",
        { class: "row" },
        h("a", { class: "btn", href: seatAddress(place), target: "_blank", rel: "noopener" }, icon("eye"), t("web.seats.preview")),
        h("button", { type: "button", class: "btn danger", onclick: () => revoke(place.id, name) }, t("web.seats.revoke")),
      ),
    ];
  }

  function placeCard(place) {
    const name = place.who === TV ? t("web.seats.tv") : place.who;
    const isOpen = unfolded === place.who && place.token !== null;
    const head = h(
      "button",
      { type: "button", class: "seat-head", "aria-expanded": isOpen, "data-key": `seat ${place.who}`, onclick: () => unfold(place) },
      icon(place.who === TV ? "tv" : "phone"),
      h("span", { class: "seat-name" }, h("strong", {}, name), place.token && h("small", { class: "good" }, t("web.seats.given"))),
      h("span", { class: "muted" }, t(seating.address ? "web.seats.show" : "web.seats.link")),
      icon(isOpen ? "up" : "down"),
    );
    return h("div", { class: "card seat" }, head, isOpen && h("div", { class: "stack seat-details" }, details(place, name)));
  }

  function networkHelp() {
    const onchange = ({ target }) => {
      address = target.value;
      reload();
    };
    const options = seating.addresses.map((each) => h("option", { selected: each === seating.address }, each));
    return [
      h("small", { class: "muted" }, t("web.seats.trouble")),
      options.length > 1 && h("label", { class: "field" }, h("span", {}, t("web.seats.address")), h("select", { "data-key": "address", onchange }, options)),
    ];
  }

  function draw() {
    const focused = body.contains(document.activeElement) && document.activeElement.dataset.key;
    const parts = [
      h("p", { class: "muted" }, t("web.seats.intro")),
      !seating.phones && howToOpen(() => load(() => call("phones", { on: true }))),
      seating.phones && !seating.address && h("p", { class: "error" }, t("web.seats.no-network")),
      seating.places.map(placeCard),
      seating.address && networkHelp(),
    ];
    body.replaceChildren(...parts.flat().filter(Boolean));
    [...body.querySelectorAll("[data-key]")].find((control) => control.dataset.key === focused)?.focus();
    body.querySelector(".seat-details")?.parentElement.scrollIntoView({ block: "nearest" });
  }

  const players = () => JSON.stringify(ctx.screen().board.cards.filter((card) => !card.npc).map((card) => [card.name, card.manual]));
  let known = players();
  ctx.onScreen(() => {
    if (known !== (known = players())) reload();
  });
  await reload();
}
