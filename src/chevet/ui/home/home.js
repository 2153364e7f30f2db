// The home page: the shelf of campaigns, and the three ways to get another.
import { icon } from "../icons.js";
import { complain, h, page, t, toast } from "../lib.js";
import { settings } from "../settings.js";
import { addressOf, call, download, go, upload } from "../transport.js";

let known = { games: [], demos: [] };
const gameOf = (id) => known.games.find((game) => game.id === id);
const enter = ({ name }) => go({ campaign: name });
const errorLine = () => h("p", { class: "error", role: "alert" });

let busy = false;

// One thing at a time, so that a double tap makes one campaign.
async function attempt(error, work) {
  if (busy) return;
  busy = true;
  error.textContent = "";
  try {
    if ((await work()) === "leaving") return;
  } catch (refused) {
    error.textContent = refused.message;
  }
  busy = false;
}

async function createAndEnter(ask, params) {
  enter(await call(ask, params));
  return "leaving";
}

function form(work, error, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(error, work);
  };
  return h("form", { class: "stack", onsubmit }, children, error);
}

const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);
const nameInput = (props) => h("input", { required: true, maxlength: 60, autocomplete: "off", ...props });
const quietButton = (picture, label, onclick) => h("button", { type: "button", class: "btn quiet", onclick }, icon(picture), label);

function campaignCard(campaign) {
  const { name, problem } = campaign;
  const tools = h("div", { class: "tools" });
  const cancel = () => {
    showTools();
    tools.querySelector("button").focus();
  };
  const ask = (work, question, label, kind) => {
    const buttons = [h("button", { class: `btn ${kind}` }, label), h("button", { type: "button", class: "btn", onclick: cancel }, t("web.cancel"))];
    const done = async () => refresh(await work());
    tools.replaceChildren(form(done, errorLine(), question, h("div", { class: "row" }, buttons)));
    tools.querySelector("input, [type=button]").focus();
  };
  const rename = () => {
    const input = nameInput({ value: name });
    ask(() => call("rename-campaign", { name, to: input.value }), field(t("web.new-name"), input), t("web.rename"), "primary");
    input.select();
  };
  const discard = () => ask(() => call("discard-campaign", { name }), h("p", {}, t("web.discard.ask", { name })), t("web.discard"), "danger");
  const showTools = () =>
    tools.replaceChildren(
      h(
        "div",
        { class: "row" },
        quietButton("edit", t("web.rename"), rename),
        !problem && quietButton("download", t("web.back-up"), () => download("backup", { name }).catch(complain)),
        !campaign.file && quietButton("trash", t("web.discard"), discard),
      ),
    );
  showTools();
  const open = !problem && h("a", { class: "btn primary", href: addressOf({ campaign: name }) }, t("web.open"), h("span", { class: "sr-only" }, name));
  return h(
    "li",
    { class: "card campaign", "data-name": name },
    h("span", { class: "badge" }, icon(gameOf(campaign.game)?.icon ?? "alert")),
    h("div", { class: "about" }, h("h3", {}, name), problem ? h("p", { class: "error" }, problem) : describe(campaign)),
    open,
    tools,
  );
}

function describe({ game, clock, party, changed, file }) {
  const date = new Date(changed * 1000).toLocaleDateString(page.language, { dateStyle: "long" });
  return [
    h("p", {}, `${gameOf(game).name} · ${clock}`),
    h("p", { class: "muted party" }, party.join(", ") || t("web.nobody-yet")),
    h("small", { class: "muted" }, t("web.saved", { date }), file && ` · ${file}`),
  ];
}

function demos() {
  const error = errorLine();
  const demo = ({ game, id, name, text, icon: picture }) =>
    h(
      "button",
      { type: "button", class: "card demo", onclick: () => attempt(error, () => createAndEnter("create-demo", { game, id })) },
      h("span", { class: "badge" }, icon(picture)),
      h("strong", {}, name),
      h("span", { class: "muted" }, text),
      h("span", { class: "btn primary" }, t("web.demo.try")),
    );
  return h("section", { class: "stack" }, h("h2", {}, t("web.demos")), h("div", { class: "demos" }, known.demos.map(demo)), error);
}

function creation() {
  const name = nameInput({ placeholder: t("web.new.example") });
  const choice = ({ id, name, dice }, index) =>
    h("label", { class: "choice" }, h("input", { type: "radio", name: "game", value: id, checked: !index }), name, h("small", { class: "muted" }, dice));
  const games = h("fieldset", { class: "field" }, h("legend", {}, t("web.new.game")), h("div", { class: "choices" }, known.games.map(choice)));
  const create = () => createAndEnter("create-campaign", { name: name.value, game: games.querySelector(":checked").value });
  const submit = h("button", { class: "btn primary" }, icon("plus"), t("web.new.create"));
  return h("div", { class: "card" }, form(create, errorLine(), field(t("web.new.name"), name), games, submit));
}

function restoration() {
  const error = errorLine();
  const restore = async (file) => {
    const restored = await call("restore", { file: await upload(file) });
    await refresh(restored);
    toast(t("web.restore.done", restored), "good");
  };
  const onchange = async () => {
    if (picker.files.length) await attempt(error, () => restore(picker.files[0]));
    picker.value = "";
  };
  // No `accept`: an iPad greys out the files whose extension it does not know.
  const picker = h("input", { type: "file", hidden: true, onchange });
  const button = h("button", { type: "button", class: "btn", onclick: () => picker.click() }, icon("upload"), t("web.restore"));
  return h("div", { class: "stack restore" }, button, picker, h("small", { class: "muted" }, t("web.restore.hint")), error);
}

const list = h("ul", { class: "stack" });
const shelf = h("section", { class: "stack", hidden: true }, h("h2", {}, t("web.campaigns")), list);
const folder = h("footer", { class: "muted" });

async function refresh(touched) {
  const found = (known = await call("shelf"));
  list.replaceChildren(...found.campaigns.map(campaignCard));
  shelf.hidden = !found.campaigns.length;
  folder.replaceChildren(`${t("web.folder")} `, h("code", {}, found.folder));
  [...list.children].find((card) => card.dataset.name === touched?.name)?.querySelector("a")?.focus();
}

// Also when the browser comes back to this page as it left it.
addEventListener("pageshow", (event) => {
  busy = false;
  if (event.persisted) refresh();
});

// Drawn only once the shelf is known, so that nothing moves under a finger.
const draw = () => document.body.prepend(
  h(
    "div",
    { class: "home" },
    h(
      "header",
      {},
      h("div", { class: "brand" }, h("img", { src: document.querySelector("link[rel=icon]").href, alt: "" }), h("h1", {}, "Chevet"), h("p", { class: "muted" }, t("web.tagline"))),
      settings(),
    ),
    h("main", {}, h("div", { class: "sections" }, shelf, demos()), h("section", { class: "stack" }, h("h2", {}, t("web.new")), creation(), restoration())),
    folder,
  ),
);
refresh().catch((refused) => toast(refused.message, "error")).then(draw);
