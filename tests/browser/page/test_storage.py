"""What the page promises of the campaigns that it keeps in the browser."""

import json
import os
import re
import shutil
import signal
from contextlib import closing, suppress
from pathlib import Path

from one_file import START_MS, Tab, static_host
from playwright.sync_api import expect

from chevet import Campaign
from chevet.exchange.exporting import export
from chevet.open_campaign import OpenCampaign
from chevet.wording.words import Words

FROZEN = Path(__file__).parents[2] / "storage/frozen"
CONNECT = """await new Promise((resolve) => {
  indexedDB.open("chevet").onsuccess = ({ target }) => resolve(target.result);
})"""
# Keeps the database busy, as a slow disk would.
HOLD_THE_DISK = f"""async () => {{
  const blocks = ({CONNECT}).transaction("blocks", "readwrite").objectStore("blocks");
  const again = () => window.released || (blocks.count().onsuccess = again);
  again();
}}"""
FAIL_ONCE = """() => {
  const { delete: real } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.delete = () => {
    IDBObjectStore.prototype.delete = real;
    throw new DOMException("", "UnknownError");
  };
}"""
FETCH_THE_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((installed) => installing.addEventListener("statechange", installed));
}"""
# The layout in which every released page has stored its files: a later page must still read it.
STORE_AS_AN_OLDER_PAGE = """([path, bytes]) => new Promise((resolve) => {
  const opening = indexedDB.open("chevet", 1);
  opening.onupgradeneeded = ({ target: { result: database } }) => {
    database.createObjectStore("owner").put("an older tab", "tab");
    database.createObjectStore("files").put({ path, modified: 1e12 }, path);
    const blocks = database.createObjectStore("blocks");
    for (let index = 0; index * 16384 < bytes.length; index++)
      blocks.put(new Uint8Array(bytes.slice(index * 16384, (index + 1) * 16384)), [path, index]);
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


def everything_in(path, scratch):
    with closing(OpenCampaign.open(Path(shutil.copyfile(path, scratch / "read.chevet")))) as campaign:
        return json.loads(export(campaign, "json", Words("fr", campaign.game)))


def pv_in(path, who):
    with Campaign.open(path) as campaign:
        return campaign.state()["characters"][who]["pv"]


def kill(context):
    session = context.browser.new_browser_cdp_session()
    for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
        with suppress(ProcessLookupError):
            os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))


def test_a_hit_is_shown_once_stored_and_outlives_a_killed_browser_and_its_page(launch, dist, tmp_path):
    with launch() as context:
        tab = Tab.open(context, (dist / "chevet.html").as_uri()).demo("Brigandyne")
        tab.page.evaluate(HOLD_THE_DISK)
        tab.send("damage Côme 2")
        tab.page.wait_for_timeout(1000)
        tab.shows("Côme", 9)
        expect(tab.screen.locator(".command-bar[aria-busy]")).to_be_visible()
        tab.page.evaluate("window.released = true")
        tab.shows("Côme", 7)
        kill(context)

    downloaded_again = Path(shutil.copyfile(dist / "chevet.html", tmp_path / "chevet (1).html"))
    with launch() as context:
        tab = Tab.open(context, downloaded_again.as_uri())
        tab.enter("Démo Brigandyne")
        tab.shows("Côme", 7)
        tab.press("Annuler")
        tab.shows("Côme", 9)


def test_campaigns_move_whole_both_ways_and_from_an_older_page(context, address, tmp_path):
    (tmp_path / "older.html").write_text("<!doctype html>")
    older = context.new_page()
    older.goto((tmp_path / "older.html").as_uri())
    older.evaluate(
        STORE_AS_AN_OLDER_PAGE, ["Col.chevet", list((FROZEN / "guerre-astrale-v1.chevet").read_bytes())]
    )
    tab = Tab.open(context, address)

    for name, original in (
        ("Col", "guerre-astrale-v1"),
        *((name, name) for name in ("brigandyne-v1", "brigandyne-v2")),
    ):
        if name == original:
            tab.restore(FROZEN / f"{name}.chevet")
        tab.enter(name)
        file_name, copy = tab.download("Sauvegarder", tab.bar)
        assert re.fullmatch(rf"{name} \d{{4}}-\d\d-\d\d\.chevet", file_name)
        assert everything_in(copy, tmp_path) == everything_in(FROZEN / f"{original}.chevet", tmp_path)
        tab.go_home()

    tab.press("Mes fichiers", tab.bar)
    before = tab.page.get_by_role("listitem").filter(has_text="avant une mise à jour")
    assert tab.download("Sauvegarder", before)[1].read_bytes()[60:64] == (1).to_bytes(4)
    tab.page.once("dialog", lambda question: question.accept())
    tab.press("Effacer", before)
    expect(before).to_have_count(0)
    expect(tab.page.get_by_role("listitem")).to_have_count(3)


def test_the_last_tab_opened_is_the_only_one_that_writes(context, address):
    first = Tab.open(context, address).demo("Brigandyne")
    # As a tab that the browser has frozen, it hears nothing of the next.
    context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    second = Tab.open(context, first.page.url)
    second.do("damage Côme 1")
    first.page.bring_to_front()
    first.send("damage Côme 5")
    expect(first.notice).to_contain_text("ouvert dans un autre onglet")
    second.page.close()
    first.press("Reprendre ici", first.notice)
    first.started().shows("Côme", 8)


def test_a_browser_that_refuses_storage_is_known_before_play(launch, dist, tmp_path):
    settings = tmp_path / "profile/Default/Preferences"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"profile": {"default_content_setting_values": {"cookies": 2}}}))
    with static_host(dist) as host, launch() as context:
        tab = Tab(context.new_page())
        tab.page.goto(f"{host}/chevet.html")
        expect(tab.notice).to_contain_text("tout serait perdu", timeout=START_MS)
        tab.press("Jouer sans enregistrer", tab.notice)
        tab.started().demo("Brigandyne").do("damage Côme 3")
        expect(tab.bar).to_contain_text("Rien n’est enregistré")

        with tab.page.expect_event("dialog") as warned:
            tab.page.close(run_before_unload=True)
        warned.value.dismiss()
        assert pv_in(tab.download("Sauvegarder", tab.bar)[1], "Côme") == 6


def test_a_full_wiped_or_failing_browser_loses_nothing_and_a_site_needs_no_network(context, dist):
    with static_host(dist / "site") as host:
        tab = Tab.open(context, host).demo("Brigandyne")
        tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    storage = context.new_cdp_session(tab.page)
    storage.send("Storage.overrideQuotaForOrigin", {"origin": host, "quotaSize": 1})
    # Chromium looks at its quota again only for a new database: this also stands for the GM's clean-up.
    storage.send("Storage.clearDataForOrigin", {"origin": host, "storageTypes": "indexeddb"})

    tab.send("damage Côme 4")
    expect(tab.bar).to_contain_text("plus de place")
    tab.shows("Côme", 9)
    assert pv_in(tab.download("Sauvegarder", tab.bar)[1], "Côme") == 9
    tab.press("Jouer sans enregistrer", tab.bar)
    tab.do("damage Côme 1")
    tab.shows("Côme", 8)
    expect(tab.bar).to_contain_text("Rien n’est enregistré")

    storage.send("Storage.overrideQuotaForOrigin", {"origin": host})
    tab.do("damage Côme 1")
    expect(tab.bar).to_contain_text("Tout s’enregistre")

    tab.page.evaluate(FAIL_ONCE)
    tab.send("damage Côme 4")
    expect(tab.bar).to_contain_text("n’a pas pu enregistrer")
    tab.do("damage Côme 2")
    tab.reload().shows("Côme", 5)


def test_a_site_is_updated_only_once_all_its_windows_are_closed(context, dist, tmp_path):
    site = shutil.copytree(dist / "site", tmp_path / "site")
    with static_host(site) as host:
        gm = Tab.open(context, host).page
        gm.evaluate("navigator.serviceWorker.ready.then(() => {})")
        (site / "index.html").write_text("<title>newer</title><link rel=icon href=data:,>")
        worker = site / "offline.js"
        worker.write_text(re.sub("[0-9a-f]{64}", "newer", worker.read_text()))
        # The static host compares dates to the second.
        for path in site.iterdir():
            os.utime(path, (2e9, 2e9))
        gm.evaluate(FETCH_THE_UPDATE)
        shared = Tab(context.new_page())
        shared.page.goto(f"{host}/#seat=gone")
        expect(shared.notice).to_contain_text("Rouvrez-le depuis l’écran du MJ")
        with context.service_workers[0].expect_event("close"):
            gm.close()
            shared.page.close()
        later = context.new_page()
        later.goto(host)
        expect(later).to_have_title("newer")


def test_the_shortcuts_and_the_backup_outlast_a_tap_on_the_line_above(context, address):
    tab = Tab.open(context, address).demo("Brigandyne")
    tab.do("damage Côme 1")
    tab.press("Compris", tab.bar)
    tab.download("Sauvegarder", tab.bar)
    expect(tab.bar).to_contain_text("Sauvegarde à jour")
    tab.page.keyboard.press("Control+z")
    tab.shows("Côme", 9)
    expect(tab.bar).to_contain_text("sans sauvegarde à jour")


def test_a_discarded_campaign_is_brought_back_for_good(context, address):
    tab = Tab.open(context, address).demo("Brigandyne")
    tab.go_home()
    tab.press("Jeter")
    tab.press("Jeter", tab.screen.locator(".tools form"))
    tab.screen.get_by_text("Campagnes jetées", exact=True).click()
    tab.press("Récupérer")
    expect(tab.screen.get_by_text("est de retour")).to_be_visible()
    tab.reload().enter("Démo Brigandyne")


def test_a_page_that_cannot_start_gives_the_campaigns_back_and_stops_no_other(context, dist, tmp_path):
    playing = Tab.open(context, (dist / "chevet.html").as_uri()).demo("Brigandyne")
    (tmp_path / "cut.html").write_bytes((dist / "chevet.html").read_bytes()[:2_000_000])
    tab = Tab(context.new_page())
    tab.page.goto((tmp_path / "cut.html").as_uri())
    expect(tab.notice).to_contain_text("Ce fichier est incomplet")
    tab.press("Mes fichiers", tab.notice)
    assert pv_in(tab.download("Sauvegarder", tab.page.get_by_role("dialog"))[1], "Aubin") == 11
    playing.do("damage Côme 1")
    playing.shows("Côme", 8)


def test_a_file_that_brings_python_down_costs_only_a_restart(context, address):
    tab = Tab.open(context, address).demo("Brigandyne")
    tab.do("damage Côme 1")
    tab.menu("Import")
    bottomless = {"name": "a.json", "mimeType": "application/json", "buffer": b'{"a":' * 100_000}
    tab.drawer.locator("input[type=file]").first.set_input_files(bottomless)
    expect(tab.drawer).to_contain_text("Rien n’a été changé")
    assert "call stack" in context.faults[-1]
    context.faults.clear()
    tab.send("damage Côme 1")
    expect(tab.card("Côme")).to_contain_text("7/9", timeout=START_MS)
