"""The application, driven as a screen drives it, with no server."""

import base64
import json
from contextlib import closing

from chevet.app.application import App
from chevet.app.library.campaigns import Library
from chevet.app.request import Caller
from chevet.open_campaign import OpenCampaign
from chevet.views.viewer import GM, find_viewer


class Refused(Exception):
    def __init__(self, code, message):
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, message


def message(ask, id=None, /, **params):
    return json.dumps({"id": id, "request": {"ask": ask, **params}})


def view_in(reply):
    if "refusal" in reply:
        raise Refused(**reply["refusal"])
    return reply["view"]


def upload(data, name=""):
    return {"name": name, "data": base64.b64encode(data.encode() if isinstance(data, str) else data).decode()}


def content(download):
    return base64.b64decode(download["data"])


def patched(value, path, content, start=None, count=0):
    if not path:
        return content if start is None else value[:start] + content + value[start + count :]
    value = value.copy()
    value[path[0]] = patched(value[path[0]], path[1:], content, start, count)
    return value


def write_campaign(path, game, lines=(), seed=1):
    with closing(OpenCampaign.create(game, seed=seed)) as campaign:
        for line in lines:
            campaign.do(line)
        campaign.file.copy_to(path)


class Screen:
    """What one viewer can ask of one campaign, or the GM of none."""

    def __init__(self, app, campaign=None, viewer=GM, language="fr"):
        self.app, self.caller = app, Caller(language, campaign, viewer)

    def reply(self, ask, id=None, /, **params):
        return self.app.reply(message(ask, id, **params), self.caller)

    def ask(self, ask, id=None, /, **params):
        return view_in(json.loads(self.reply(ask, id, **params)))

    def refusal(self, ask, id=None, /, **params):
        return Refused(**json.loads(self.reply(ask, id, **params))["refusal"])

    def do(self, *orders):
        """Gives the last outcome."""
        return [self.ask("play", command=order) for order in orders][-1]

    def state(self):
        return self.ask("state")

    def follow(self, ask):
        """Each call of what it gives brings the next message as bytes, or None."""
        subscription = self.app.follow(message(ask))
        return lambda: subscription.poll(self.caller)

    def seat(self, who):
        """`who` is "" for the TV."""
        world = self.app.library.room(self.caller.campaign).campaign.world()
        return Screen(self.app, self.caller.campaign, find_viewer(world, who))


class Table(Screen):
    """The GM, at the home page until he starts a campaign."""

    def __init__(self, folder):
        self.folder = folder
        super().__init__(App(Library(folder)))

    def start(self, game, name, lines=(), seed=1):
        write_campaign(self.folder / f"{name}.chevet", game, lines, seed)
        self.caller = Caller("fr", name, GM)
        return self

    def at(self, name=None):
        return Screen(self.app, name)

    def close(self):
        self.app.library.close()
