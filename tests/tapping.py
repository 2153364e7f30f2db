"""Playing the GM's screen as a person does, and counting the taps."""

import json
import re
from contextlib import contextmanager

from playwright.sync_api import expect
from serving import is_play

PARTY = (
    "add Aubin pv=14 END=45 FOR=42 metal=3",
    "add Berthe pv=11 END=35 FOR=31 armour=1",
    "add Côme pv=9 END=30 CNS=55 sf=10 drinker=no",
    "add Dagna pv=16 END=55 FOR=48 armour=2",
)
NAME = "Veillée"


class Table:
    """One click or key is a tap. So is typing one value, in a field that has the caret or not."""

    def __init__(self, server, gm, lines=PARTY, game="brigandyne"):
        self.server, self.page, self.taps = server, gm, 0
        self.path = server.new_campaign(game, NAME, lines)
        gm.goto(self.path)
        self.drawer, self.story = gm.locator(".drawer"), gm.locator(".story")
        self.toolbar, self.top = gm.locator(".toolbar"), gm.locator(".top")
        self.settle()

    @contextmanager
    def moment(self, what, budget):
        self.taps = 0
        yield
        print(f"{what}: {self.taps} taps of {budget}")
        assert self.taps <= budget, what

    def settle(self):
        revision = self.server.ask(NAME, "screen")["revision"]
        expect(self.page.locator("#screen")).to_have_attribute("data-revision", str(revision))

    def behind_the_scenes(self, *lines):
        self.server.do(NAME, *lines)
        self.settle()

    def luck(self, *dice):
        """How the next dice will fall. It is no act of the GM's, so it costs no tap."""
        self.behind_the_scenes(f"dice clear {' '.join(map(str, dice))}")

    def card(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def state(self, name=None):
        state = self.server.state(NAME)
        return state["characters"][name] if name else state

    def tap(self, where, label):
        """What the top bar does not hold just now is under its last tool, which costs a tap."""
        name = re.compile(f"^{re.escape(label)}")
        if where in (self.top, self.toolbar):
            self.settle()
            where = self.top
            if not where.get_by_role("button", name=name).count():
                self.taps += 1
                self.toolbar.get_by_role("button").last.click()
                where = self.drawer
        self.taps += 1
        where.get_by_role("button", name=name).first.click()

    def type(self, label, text, where=None):
        self.taps += 1
        (where or self.drawer).get_by_label(label, exact=True).fill(text)

    def choose(self, label, option, where=None):
        """A list is opened, then picked from."""
        self.taps += 2
        (where or self.drawer).get_by_role("combobox", name=label).last.select_option(label=option)

    def press(self, key):
        self.taps += 1
        self.page.keyboard.press(key)

    @contextmanager
    def command(self):
        """What is done within sends one command, which must be accepted."""
        with self.page.expect_response(is_play) as sent:
            yield
        assert "view" in sent.value.json(), sent.value.text()
        self.settle()

    def send(self, where, label):
        with self.command():
            self.tap(where, label)

    def submit(self, label):
        self.send(self.drawer.locator("footer"), label)
        expect(self.drawer).to_be_hidden()
        self.settle()

    def pass_turns_to(self, name):
        while self.state()["turn"] != name:
            self.send(self.top, "Tour suivant")


class Seat:
    """A player's phone, and every message that its stream has brought."""

    def __init__(self, table, phone, who):
        self.page, self.heard = phone, []
        network = phone.context.new_cdp_session(phone)
        network.on(
            "Network.webSocketFrameReceived",
            lambda frame: self.heard.append(frame["response"]["payloadData"]),
        )
        network.send("Network.enable")
        phone.goto(table.server.seat_url(NAME, who))
        self.body = phone.locator("main")
        expect(self.body).to_contain_text("PV")

    def roll(self, die):
        self.page.get_by_label("Votre dé").fill(str(die))
        with self.page.expect_response(is_play) as sent:
            self.page.keyboard.press("Enter")
        assert "view" in sent.value.json(), sent.value.text()

    def has_never_heard(self, *words):
        # The page's head holds the interface's fixed phrases, which are the same for everyone.
        settings = json.loads(self.page.locator("#page").text_content()) | {"words": None}
        everything = " ".join([str(settings), self.page.inner_html("body"), *self.heard]).lower()
        leaked = [word for word in words if re.search(rf"\b{word}\b", everything)]
        assert self.heard
        assert not leaked, leaked
