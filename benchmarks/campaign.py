"""What a campaign costs as it ages: python benchmarks/campaign.py [COMMANDS]

Each ratio compares medians of runs that alternate between its two sides, so that both see the same load.
Campaigns are real files in the temporary folder, and every timed command waits for the disk.
"""

import compileall
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import chevet
from chevet.open_campaign import OpenCampaign

PARTY = [f"P{number}" for number in range(1, 9)]
# An evening's commands, played for each character in turn. They leave him as they found him.
EVENING = (
    "damage {who} 1d6+2",
    "apply {who} grippe save=no",
    "test {who} END",
    "advance 1day",
    "apply {who} sonne for=2turns",
    "damage all 1d4",
    "advance 8h",
    "set {who} END=40",
    "apply {who} verdasse",
    "heal all 100",
)
# Diseases with no end of their own, and enough PV that nobody falls and stops the clock.
SICK_AND_HUNGRY = (
    "add P pv=100000 END=40 count=6",
    "apply all fievre-des-marais save=no",
    "apply all pneumonie save=no",
    "apply all faim",
)
# Six heroes, a troll whose wounds close each turn, and ten entries a day.
TROLL = ("add Troll pv=80 npc", "effect Troll Regeneration pv+2/turn except=feu,acide")
BUSY_YEARS = {
    "brigandyne": (
        "add P pv=60 END=40 count=6",
        *TROLL,
        "every 07:00 heal party 1",
        "every 09:00 damage P-1 1d2",
        "every 10:00 test P-2 END",
        "every 11:00 set P-3 sf-=1",
        "every noon set P-3 sf+=1",
        "every 14:00 effect party Blessing COM+10 for=1h",
        "every 16:00 apply P-4 sonne for=2turns",
        "every dusk damage Troll 2d6",
        "every 20:00 roll 1d20 the weather",
        "every 22:00 heal wounded 1d4",
    ),
    "guerre-astrale": (
        "add P pv=60 robustesse=3 move=10 sleep=8h count=6",
        *TROLL,
        "every dawn set party temperature=30",
        "every 07:00 heal party 1",
        "every 08:00 move party normal for=8h together meanwhile",
        "every 09:00 damage P-1 1d2",
        "every 10:00 test P-2 robustesse",
        "every 14:00 effect party Blessing tests+1 for=1h",
        "every dusk set party temperature=5",
        "every dusk damage Troll 2d6",
        "every 20:00 roll 1d20 the weather",
        "every 22:00 heal wounded 1d4",
    ),
}
# Played, saved, summed up and told in full.
PEAK_OF_A_SKIP = """
import resource, sys, chevet.cli
chevet.cli.main(["do", *sys.argv[1:]])
with chevet.Campaign.open(sys.argv[1]) as campaign:
    campaign.log()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 976.6))
"""


def siege(guards: int) -> tuple[str, ...]:
    """Pneumonia lasts, so it reaches nearly everyone and keeps them rolling. The food runs out on day 81."""
    return (
        f"add Guard pv=200 END=35 npc count={guards}",
        "team Garrison Guard-*",
        f"stock Garrison food={80 * guards} water={90 * guards}",
        "apply Guard-1,Guard-2 pneumonie save=no",
        "epidemic pneumonie among=Garrison contacts=3",
    )


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def medians(runs: int, *sides: Callable[[], float]) -> list[float]:
    return [
        statistics.median(times)
        for times in zip(*([side() for side in sides] for _ in range(runs)), strict=True)
    ]


def report(what: str, value: float, limit: float, unit: str, detail: str = "") -> bool:
    verdict = "ok" if value <= limit else "MISSED"
    print(f"{what:<46}{value:8.2f} {unit:<2} (at most {limit:g}) {verdict}  {detail}")
    return value <= limit


def compare(
    what: str, limit: float, runs: int, base: Callable[[], float], other: Callable[[], float]
) -> bool:
    low, high = medians(runs, base, other)
    return report(what, high / low, limit, "x", f"{high * 1000:.2f} ms against {low * 1000:.2f} ms")


def build(path: Path, lines: list[str] | tuple[str, ...], game: str = "brigandyne") -> Path:
    with closing(OpenCampaign.create(game, path, seed=1)) as campaign, campaign.writing():
        for line in lines:
            campaign.do(line)
    return path


def command_on(path: Path, line: str, lasts: int = 0) -> Callable[[], float]:
    """Times one command on a copy, so that every run starts from the same file."""

    def run() -> float:
        with chevet.Campaign.open(shutil.copy(path, path.with_name("copy.chevet"))) as campaign:
            campaign.do("rule rounding=down")  # the first commit also flushes the copy
            before = campaign.state()["elapsed"]
            spent = seconds(lambda: campaign.do(line))
            assert campaign.state()["elapsed"] - before == lasts
        return spent

    return run


def skip_on(path: Path, days: int) -> Callable[[], float]:
    return command_on(path, f"advance {days}days through", days * 86400)


def opening(path: Path) -> Callable[[], float]:
    return lambda: seconds(lambda: chevet.Campaign.open(path).close())


def python(*arguments: str | Path) -> Callable[[], float]:
    return lambda: seconds(
        lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    )


def peak_memory(what: str, path: Path, days: int, limit: float) -> list[bool]:
    if sys.platform == "win32":
        return []
    out = subprocess.check_output([sys.executable, "-c", PEAK_OF_A_SKIP, path, f"advance {days}days through"])
    return [report(what, float(out.splitlines()[-1]), limit, "MB")]


def long_stretches(folder: Path) -> list[bool]:
    met = []
    for game, lines in BUSY_YEARS.items():
        busy = build(folder / f"{game}.chevet", lines, game)
        met += [
            report(f"A year of ten entries a day, {game}", medians(5, skip_on(busy, 365))[0], 1, "s"),
            compare("360 such days against 36", 12, 5, skip_on(busy, 36), skip_on(busy, 360)),
        ]
    few, many = (build(folder / f"siege-{guards}.chevet", siege(guards)) for guards in (20, 200))
    return [
        *met,
        report("90 days of epidemic for 200, with stocks", medians(5, skip_on(many, 90))[0], 3, "s"),
        compare("Those 200 against 20", 12, 5, skip_on(few, 90), skip_on(many, 90)),
        *peak_memory("Peak memory of those days and their story", many, 90, 200),
    ]


def journeys(folder: Path) -> list[bool]:
    plan = "journey all days=400 day=40 night=5 sleep=8h"
    six, sixty = (
        build(
            folder / f"journey-{count}.chevet", [f"add P count={count} pv=30 move=10", plan], "guerre-astrale"
        )
        for count in (6, 60)
    )
    return [
        report("A year's journey for six", medians(5, skip_on(six, 365))[0], 1, "s"),
        compare("360 days of it against 36", 12, 5, skip_on(six, 36), skip_on(six, 360)),
        compare("Sixty travellers against six", 12, 5, skip_on(six, 36), skip_on(sixty, 36)),
    ]


def own_hazards(folder: Path) -> list[bool]:
    """Two of the GM's hazards that use the newer keys, against two plain diseases of the same rhythm."""

    def ill(kind: str, *saves: dict[str, object]) -> Path:
        entries = {
            f"ill-{hours}": {
                "kind": kind,
                "phases": [{"triggers": [{"every": f"{hours}h", "steps": [save]}]}],
            }
            | ({"first-save": False} if kind == "disease" else {})
            for hours, save in zip((6, 24), saves, strict=True)
        }
        lines = ["field Taint gauge default=2/10", "add P pv=100000 END=40 VOL=40 count=6"]
        path = build(folder / f"{kind}.chevet", lines)
        with chevet.Campaign.open(path) as campaign:
            for order in ({"verb": "brew", "entries": entries}, *(f"apply all {id}" for id in entries)):
                campaign.do(order)
        return path

    plain = {"do": "save", "failure": [{"do": "damage", "amount": 1}]}
    diseases = ill("disease", plain, plain)
    hazards = ill(
        "hazard", plain | {"difficulty": "-ticks / 100"}, plain | {"stat": "VOL", "difficulty": "-5 x Taint"}
    )
    years = skip_on(diseases, 365), skip_on(hazards, 365)
    return [compare("A year under two own hazards, against diseases", 1.5, 7, *years)]


def measure(folder: Path, commands: int) -> list[bool]:
    start = [f"add {','.join(PARTY)} pv=60 END=40"]
    history = cycle(line.format(who=who) for who in PARTY for line in EVENING)
    new, old = (
        build(folder / "new.chevet", start),
        build(folder / "old.chevet", [*start, *islice(history, commands)]),
    )
    sick, hit = build(folder / "sick.chevet", SICK_AND_HUNGRY), "damage P1 1d6+2"
    age = f"after {commands:,} commands"
    met = [
        compare(f"A command {age}", 1.5, 41, command_on(new, hit), command_on(old, hit)),
        compare(f"An opening {age}", 1.5, 201, opening(new), opening(old)),
        report(f"The file {age}", old.stat().st_size / 1e6, 25, "MB"),
        compare("Ten years against a day, healthy party", 1.5, 41, skip_on(new, 1), skip_on(new, 3650)),
        compare("360 days against 36, six sick and hungry", 12, 7, skip_on(sick, 36), skip_on(sick, 360)),
        report("A year for those six, saved", medians(7, skip_on(sick, 365))[0], 1, "s"),
    ]
    met += peak_memory("Peak memory of that year and its story", sick, 365, 150)
    met += long_stretches(folder)
    met += journeys(folder)
    met += own_hazards(folder)
    # As an installation does; the libraries are already compiled.
    compileall.compile_dir(Path(chevet.__file__).parent, quiet=1)
    libraries, do = (
        python("-c", "import typer, rich, msgspec, sqlite3"),
        python("-m", "chevet", "do", old, hit),
    )
    return [*met, compare("`chevet do` against importing its libraries", 3, 21, libraries, do)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not all(measure(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 10_000)))
