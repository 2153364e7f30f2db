"""What a long past costs: a hit, an old page of the story and a search, beside the same in a new campaign.

python benchmarks/history.py [COMMANDS]

A hit is played and saved through the application, and followed by the GM's screen, a TV and six phones.
Each figure is a median of CPU time, in a campaign that has been opened afresh and shown once.
"""

import json
import statistics
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from chevet.app.application import App
from chevet.app.library.campaigns import Library
from chevet.app.request import Caller
from chevet.open_campaign import OpenCampaign
from chevet.views.viewer import GM, TABLE

PLAYERS = ["Aubin", "Berthe", "Côme", "Dagna", "Éloi", "Fanchon"]
CAST = [f"add {','.join(PLAYERS)} pv=5000", "add Garde pv=5000 npc count=44", "set all END=5"]
CAST += ["note Licorne about=Côme"]
# Enough for a full page of the story, and a full story on each phone.
EVENING = ["damage Aubin 1", "heal Aubin 1"] * 50
YEAR = ["apply all lepre save=no", "apply all verdasse save=no", "apply all faim", "advance 365days"]
# Each is held to the cost of an old page. All but the first and the last must look through the whole past.
SEARCHES = {
    "a busy character": {"who": "Aubin"},
    "a quiet one": {"who": "Côme"},
    "a rare word": {"search": "licorne"},
    "an absent word": {"search": "dragon"},
    "a common word": {"search": "pv"},
}
RUNS, TARGET = 40, 2


def message(ask, **params):
    return json.dumps({"request": {"ask": ask, **params}})


def write(path, lines):
    with closing(OpenCampaign.create("brigandyne", seed=1)) as campaign:
        for line in lines:
            campaign.do(line)
        campaign.file.copy_to(path)


def median_ms(work):
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * statistics.median(times)


def measure(folder, name, old_page):
    with closing(Library(folder)) as library:
        app, gm = App(library), Caller("fr", name, GM)
        ids = [character.id for character in library.room(name).campaign.world().characters[: len(PLAYERS)]]
        seats = [(app.follow(message("seat")), Caller("fr", name, viewer)) for viewer in (TABLE, *ids)]
        screens = [(app.follow(message("screen")), gm), *seats]

        def ask(ask, **params):
            reply = app.reply(message(ask, **params), gm)
            assert reply.startswith(b'{"view"'), reply

        def hit():
            ask("play", command="damage Berthe 1")
            assert all(screen.poll(caller).startswith(b'{"patch"') for screen, caller in screens)

        began = time.process_time()
        for screen, caller in screens:
            screen.poll(caller)
        ask("story", before=old_page)
        first = time.process_time() - began
        figures = median_ms(hit), median_ms(lambda: ask("story", before=old_page))
        searches = {label: median_ms(partial(ask, "journal", **asked)) for label, asked in SEARCHES.items()}
        return first, figures, searches


def main(commands):
    start = [*CAST, *EVENING]
    pasts = {
        "A new campaign": (start, len(start)),
        f"{commands:,} commands": (CAST + EVENING * (commands // len(EVENING)), len(start)),
        "A year for 50 sick characters": ([*start, *YEAR], len(start) + len(YEAR) + 1),
    }
    with tempfile.TemporaryDirectory() as folder:
        new = None
        for index, (label, (lines, old_page)) in enumerate(pasts.items()):
            write(Path(folder) / f"{index}.chevet", lines)
            first, figures, searches = measure(Path(folder), str(index), old_page)
            new = new or figures
            ratios = [figure / base for figure, base in zip(figures, new, strict=True)]
            print(
                f"{label}: first shown in {first:.2f} s; a hit {figures[0]:.1f} ms (x{ratios[0]:.1f}), "
                f"an old page {figures[1]:.1f} ms (x{ratios[1]:.1f}) "
                f"(target x{TARGET}: {'met' if max(ratios) <= TARGET else 'MISSED'})"
            )
            times = ", ".join(f"{label} {ms:.1f} ms" for label, ms in searches.items())
            verdict = "met" if max(searches.values()) <= new[1] else "MISSED"
            print(f"  the journal of {times} (target {new[1]:.1f} ms: {verdict})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
