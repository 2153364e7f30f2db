"""What Safari does with a page's data and files. Chromium is made to imitate it."""

from one_file import START_MS, Tab, static_host
from playwright.sync_api import expect

IPAD = """
  delete AbortSignal.any;
  for (const [name, value] of Object.entries({ vendor: "Apple Computer, Inc.", maxTouchPoints: 5 }))
    Object.defineProperty(navigator, name, { value });
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if (!top.accepting) throw new DOMException("", "AbortError");
    top.shared = `${file.name} ${await file.slice(0, 6).text()}`;
  };"""


def test_an_ipad_is_sent_to_the_home_screen_and_only_a_saved_backup_counts(context, dist):
    context.add_init_script(IPAD)
    with static_host(dist / "site") as host:
        tab = Tab(context.new_page())
        tab.page.goto(host)
        expect(tab.notice).to_contain_text("Sur l’écran d’accueil", timeout=START_MS)
        manifest = context.new_cdp_session(tab.page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    tab.press("Jouer ici quand même", tab.notice)
    tab.started().demo("Brigandyne").press("Compris", tab.bar)

    with tab.page.expect_event("dialog") as told:
        tab.page.once("dialog", lambda said: said.accept())
        tab.press("Sauvegarder", tab.bar)
    assert "n’a pas été faite" in told.value.message
    tab.menu("Télécharger une sauvegarde")
    expect(tab.screen.get_by_text("n’a pas été enregistré")).to_be_visible()
    expect(tab.bar).to_contain_text("efface tout après sept jours")

    tab.page.evaluate("accepting = true")
    tab.press("Télécharger une sauvegarde", tab.drawer)
    expect(tab.bar).to_contain_text("Sauvegarde à jour")
    tab.page.keyboard.press("Escape")
    tab.do("damage Côme 1")
    expect(tab.bar).to_contain_text("efface tout après sept jours")
    tab.press("Sauvegarder", tab.bar)
    expect(tab.bar).to_contain_text("Sauvegarde à jour")
    assert tab.page.evaluate("shared").endswith(".chevet SQLite")

    tab.send("pronostic Dagna 1jour")
    expect(tab.drawer).to_contain_text("%", timeout=START_MS)
    tab.do("damage Côme 1")
    with tab.page.expect_event("dialog") as warned:
        tab.page.close(run_before_unload=True)
    warned.value.accept()


def test_the_app_of_the_home_screen_starts_at_once_and_says_where_older_campaigns_are(context, address):
    context.add_init_script(f"{IPAD} navigator.standalone = true;")
    expect(Tab.open(context, address).bar).to_contain_text("Vous avez déjà joué dans Safari")
