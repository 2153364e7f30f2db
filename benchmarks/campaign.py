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
PEAK_OF_A_YEAR = """
import resource, sys, chevet
with chevet.Campaign.open(sys.argv[1]) as campaign:
    campaign.do("advance 365days")
    campaign.log()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 976.6))
"""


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


def build(path: Path, lines: list[str] | tuple[str, ...]) -> Path:
    with closing(OpenCampaign.create("brigandyne", path, seed=1)) as campaign, campaign.writing():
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
    return command_on(path, f"advance {days}days", days * 86400)


def opening(path: Path) -> Callable[[], float]:
    return lambda: seconds(lambda: chevet.Campaign.open(path).close())


def python(*arguments: str | Path) -> Callable[[], float]:
    return lambda: seconds(
        lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    )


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
    if sys.platform != "win32":
        peak = subprocess.check_output([sys.executable, "-c", PEAK_OF_A_YEAR, sick])
        met.append(report("Peak memory of that year and its story", float(peak), 150, "MB"))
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
