"""Tokens, Host, Origin, headers and limits, on a real server."""

import base64
import hashlib
import re
from urllib.parse import quote

import pytest
from calling import content, message, upload
from serving import talking
from websockets import InvalidStatus

from chevet.server.gate import is_our_host

STATE, COMMANDS = "/api/campaigns/c/state", "/api/campaigns/c/commands"
HIT = {"line": "damage A 1"}


@pytest.fixture
def table(server):
    server.new_campaign("brigandyne", "c", ["add A pv=10"])
    return server


def pv(server):
    return server.state("c")["characters"]["A"]["pv"]


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def every_route(server):
    """Whatever is mounted, so that a new route cannot go unguarded."""
    for route in server.app.routes:
        for method in getattr(route, "methods", set()) - {"HEAD"}:
            if not route.path.startswith(("/static", "/api/openapi.json")):
                yield method, re.sub(r"\{.*?\}", "1", route.path.replace("{name}", "c"))


@pytest.mark.parametrize("token", [None, "wrong"])
def test_every_route_needs_a_token(table, token):
    routes = list(every_route(table))
    assert len(routes) == 10
    with table.client_for(token) as stranger:
        for method, path in routes:
            assert stranger.request(method, path, json=HIT).status_code == 401, path
    assert pv(table) == 10


def test_a_seat_opens_nothing_of_the_gms(table):
    with table.client_for(table.seat_token("c", "A")) as player:
        for method, path in every_route(table):
            if not path.startswith(("/api/", "/seat/", "/ui/seat/")):
                assert refusal(player.request(method, path, json={})) == (403, "gm-only"), path


def test_a_stranger_cannot_tell_which_campaigns_exist(table):
    with table.client_for(None) as stranger:
        assert stranger.get(STATE).content == stranger.get("/api/campaigns/none/state").content


def test_the_printed_address_signs_the_browser_in(table):
    with table.client_for(None) as browser:
        assert browser.get(f"{STATE}?token={table.token}").status_code == 401
        assert browser.get("/?token=é").status_code == 401
        cookie = browser.get(f"/?token={table.token}").headers["set-cookie"].lower()
        assert "httponly" in cookie and "samesite=lax" in cookie
        assert browser.get(STATE).status_code == 200
        assert browser.get(STATE, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_browser_without_a_token_gets_a_page_that_says_what_to_do(table):
    with table.client_for(None) as browser:
        page = browser.get("/c/c?lang=en", headers={"Accept": "text/html"})
    assert page.status_code == 401 and "scan your QR code" in page.text and table.token not in page.text


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_lan"),
    [
        ("127.0.0.1:8347", True, True),
        ("LocalHost", True, True),
        ("[::1]:8347", True, True),
        ("192.168.1.20:8347", False, True),
        ("elsewhere.example", False, False),
        ("127.0.0.1.elsewhere.example", False, False),
        ("localhost@elsewhere.example", False, False),
        ("", False, False),
    ],
)
def test_which_hosts_are_ours(host, on_loopback, on_lan):
    assert (is_our_host(host, lan=False), is_our_host(host, lan=True)) == (on_loopback, on_lan)


def test_another_sites_request_is_refused_even_with_a_token(table):
    for headers, code in [
        ({"Host": "elsewhere.example"}, "foreign-host"),
        ({"Origin": "http://elsewhere.example"}, "foreign-origin"),
        ({"Origin": "null"}, "foreign-origin"),
        ({"Origin": f"http://127.0.0.1:{table.port + 1}"}, "foreign-origin"),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "no-cors"}, "foreign-origin"),
    ]:
        assert refusal(table.client.post(COMMANDS, json=HIT, headers=headers)) == (403, code)
        assert refusal(table.client.get(STATE, headers=headers)) == (403, code)
    assert pv(table) == 10
    assert table.client.post(COMMANDS, json=HIT, headers={"Origin": table.url}).status_code == 200


def test_every_response_has_a_content_security_policy(table):
    for path in ["/", "/c/c", STATE, "/static/ui/lib.js", "/nothing", table.seat_url("c", "A")]:
        headers = table.client.get(path).headers
        policy = headers["content-security-policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


def test_oversized_bodies_are_refused(table):
    body = b'{"line": "damage A 1"}' + b" " * 1_000_000
    assert refusal(table.client.post(COMMANDS, content=body)) == (413, "body-too-large")
    unannounced = iter([body[:600_000], body[600_000:]])
    assert refusal(table.client.post(COMMANDS, content=unannounced)) == (413, "body-too-large")
    assert refusal(table.client.post(f"/ui/seat/{table.seat_token('c', 'A')}", content=body)) == (
        413,
        "body-too-large",
    )
    assert pv(table) == 10


def test_no_address_leaves_its_folder(table):
    (table.folder.parent / "outside.chevet").write_bytes((table.folder / "c.chevet").read_bytes())
    for name in ["..%2Foutside", "..%5Coutside", "%2E%2E", "..%252Foutside", "c%00", "keys.json", "*"]:
        assert table.client.get(f"/api/campaigns/{name}/state").status_code == 404, name
    for path in [
        "..%2Fapp.py",
        "%2E%2E/app.py",
        "..%5Capp.py",
        "x%00",
        "games/brigandyne/game.py",
        "ui/..%2Fcampaign.py",
    ]:
        assert table.client.get(f"/static/{path}").status_code in (400, 404), path


def test_a_name_stays_text_in_a_page(table):
    table.do("c", 'add "</script><b>Éloi</b>" pv=5')
    page = table.client.get(table.seat_url("c", "</script><b>Éloi</b>"))
    assert "Éloi" in page.text and "<b>" not in page.text


def test_the_gms_files_may_be_large(table):
    wish = {"sources": [upload(" " * 9_000_000)]}
    reply = table.client.post("/ui/c/c", content=message("preview-import", wish=wish)).json()
    assert reply["refusal"]["code"] == "nothing-to-import"


@pytest.mark.parametrize("follow", [False, True])
def test_a_socket_is_guarded_like_any_request(table, follow):
    seat = table.seat_token("c", "A")
    for path, token, code in [
        ("/ui/c/c", None, "no-token"),
        ("/ui", "wrong", "no-token"),
        ("/ui", seat, "gm-only"),
        ("/ui/c/c", seat, "gm-only"),
        (f"/ui/seat/{seat}", table.token, "gm-only"),
        (f"/ui/seat/{table.token}", None, "no-seat"),
    ]:
        with talking(table.url + path, "screen", token, follow=follow) as replies:
            assert [reply["refusal"]["code"] for reply in replies if "progress" not in reply] == [code]
    elsewhere = talking(f"{table.url}/ui/c/c", "screen", table.token, origin="http://elsewhere.example")
    with pytest.raises(InvalidStatus, match="403"), elsewhere:
        pass


def test_the_only_inline_styles_allowed_are_those_of_the_pages_to_print(table):
    allowed = ""
    for page in (table.ask("c", "export", format="html"), table.ask("c", "print-sheets")):
        [style] = re.findall(r"<style>(.*?)</style>", content(page).decode(), re.DOTALL)
        allowed += f" 'sha256-{base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()}'"
    assert f"style-src 'self'{allowed};" in table.client.get("/c/c").headers["content-security-policy"]


def test_odd_names_make_good_addresses(server):
    for name in ["L’hiver d'Éloi", "100%25 #1 & co", "v1.2", "[a]"]:
        server.ask(None, "create-campaign", name=name, game="brigandyne")
        assert server.ask(name, "page")["campaign"] == name
        assert server.client.get(f"/c/{quote(name, safe='')}").status_code == 200


def test_a_page_follows_its_browser_and_else_the_gm(table):
    def language(path, spoken):
        page = table.client.get(path, headers={"Accept-Language": spoken})
        return re.search('<html lang="(..)">', page.text)[1]

    seat = table.seat_url("c", "A")
    assert [language(seat, spoken) for spoken in ("de, en-GB;q=0.8, fr;q=0.5", "de")] == ["en", "fr"]
    assert language("/c/c", "en-US,en;q=0.9") == "en"
    assert [language(seat, spoken) for spoken in ("fr-CA", "de", "")] == ["fr", "en", "en"]
    refused = table.client.post(COMMANDS, json={"line": "damage Zed 3"}, headers={"Accept-Language": "en"})
    assert "personnage" in refused.text
    table.server.site.language_was_asked = True
    assert (language("/", "en"), language(seat, "en")) == ("fr", "en")


def test_a_final_slash_changes_nothing(table):
    assert table.client.get(f"{STATE}/").content == table.client.get(STATE).content


def test_the_gms_language_is_remembered_apart_from_a_seats(table):
    assert '<html lang="fr">' in table.client.get("/").text
    table.client.get(table.seat_url("c", "") + "?lang=en")
    assert '<html lang="en">' in table.client.get(table.seat_url("c", "")).text
    assert '<html lang="fr">' in table.client.get("/c/c").text
    table.client.get("/?lang=en")
    assert '<html lang="en">' in table.client.get("/?lang=klingon").text
