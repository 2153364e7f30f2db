"""Short scripts of lines, joined by semicolons, whose dice must all be queued and all be used."""

from helpers import play, refused, sheet


class Script:
    def __init__(self, game, lines):
        self.campaign, self.result = play(game), None
        self.do(lines)

    def do(self, lines):
        for line in lines.split(";"):
            self.result = self.campaign.do(line).result
        assert self.state["dice_left"] == 0, "a queued die was not rolled"
        return self

    def refuses(self, line):
        """The code of the refusal."""
        return refused(self.campaign, line).code

    def __getitem__(self, path):
        """`pv` is A's; `B.pv` is B's."""
        name, _, key = path.rpartition(".")
        return sheet(self.campaign, name or "A")[key]

    def target(self, test):
        """The target of a Brigandyne test of A's."""
        return self.do(f"dice 11; test A {test}").result["target"]

    @property
    def state(self):
        return self.campaign.state()

    @property
    def story(self):
        return "\n".join(self.campaign.log(language="en"))


def brigandyne(lines):
    return Script("brigandyne", lines)


def astrale(lines):
    return Script("guerre-astrale", lines)
