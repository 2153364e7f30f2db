"""Where other browsers differ from Chromium, which is made to imitate them."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import chevet

IOS_DOUBLE_TAP = """(button) => {
  for (const tap of [1, 2]) {
    button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
    button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
  }
}"""
SAFARIS_CLIPBOARD = """
  for (const method of ["write", "writeText"]) {
    const real = navigator.clipboard[method].bind(navigator.clipboard);
    navigator.clipboard[method] = (data) => (window.event?.type === "click" ? real(data) : Promise.reject());
  }"""
SAFARI_14 = """
  for (const name of ["at", "findLast", "toSorted", "toReversed"]) delete Array.prototype[name];
  for (const name of ["any", "timeout"]) delete AbortSignal[name];
  delete Object.hasOwn; delete Object.groupBy; delete Promise.withResolvers;
  delete Crypto.prototype.randomUUID;
  window.structuredClone = window.reportError = window.BroadcastChannel = undefined;
  CSS.supports = () => false;"""


@pytest.fixture
def path(server):
    lines = ["add Aubin,Berthe,Côme pv=14 rolls=manual", "apply Côme arsenic save=no secret"]
    return server.new_campaign("brigandyne", "c", lines)


def test_a_double_tap_on_ios_passes_one_turn(gm, server, path):
    server.do("c", "combat start all")
    gm.goto(path)
    gm.get_by_role("button", name="Tour suivant").evaluate(IOS_DOUBLE_TAP)
    expect(gm.locator(".story")).to_contain_text("à Berthe de jouer")
    gm.wait_for_timeout(300)
    assert server.state("c")["turn"] == "Berthe"


def test_the_recap_is_copied_in_one_tap_even_in_safari(gm, path):
    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.add_init_script(SAFARIS_CLIPBOARD)
    gm.goto(path)
    gm.locator(".story").get_by_role("button", name="Copier").click()
    expect(gm.get_by_text("Récit copié, sans les secrets")).to_be_visible()
    copied = gm.evaluate("navigator.clipboard.readText()")
    assert "Berthe" in copied
    assert "Arsenic" not in copied


def test_with_no_clipboard_the_recap_is_shown_selected(gm, path):
    gm.add_init_script("delete Navigator.prototype.clipboard")
    gm.goto(path)
    gm.locator(".story").get_by_role("button", name="Copier").click()
    text = gm.get_by_role("dialog").get_by_role("textbox")
    expect(text).to_have_value(re.compile("Berthe"))
    assert text.evaluate("area => area.selectionEnd - area.selectionStart === area.value.length")


def test_safari_14_plays_a_seat_and_is_told_that_it_cannot_be_the_gms_screen(gm, server, path):
    gm.add_init_script(SAFARI_14)
    gm.goto(server.seat_url("c", "Aubin"))
    server.do("c", "test Aubin END")
    gm.get_by_label("Votre dé").fill("38")
    gm.keyboard.press("Enter")
    expect(gm.locator("#story")).to_contain_text("38")
    expect(gm.get_by_text("trop ancien")).to_be_hidden()
    gm.route("**/screen/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    gm.goto(path)
    expect(gm.get_by_text("trop ancien pour l’écran du MJ")).to_be_visible()


def test_an_old_tv_gets_a_message_instead_of_a_blank_page(phone, server, path):
    phone.add_init_script("delete Element.prototype.replaceChildren")
    phone.route("**/seat/tv.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    phone.goto(server.seat_url("c", ""))
    expect(phone.get_by_text("branchez-y un ordinateur")).to_be_visible()


@pytest.mark.parametrize(
    ("suffix", "trap"),
    [
        ("js", r"(?m)^(?:(?:export )?(?:const|let) \S+ = )?await "),  # WebKit may then skip an importer
        ("js", r"\baccept: \""),  # an iPad greys out extensions that it does not know
        ("css", r"(?<!-webkit-user-select: all;)(?<!-webkit-user-select: none;)[ {]user-select"),
    ],
)
def test_no_file_falls_into_a_trap_of_safari(suffix, trap):
    files = list(Path(chevet.__file__).parent.rglob(f"*.{suffix}"))
    texts = {path.name: re.sub(r";\s+(?=user)", "; ", path.read_text(encoding="utf-8")) for path in files}
    assert texts
    assert not [name for name, text in texts.items() if re.search(trap, text)]
