"""The one-file page in Chromium, from file://: its size, how soon it starts, and how soon a hit is drawn.

python run.py --page
python benchmarks/page.py [COMMANDS ALREADY STORED]

The campaign has 30 characters in a fight. Each start is in a newly launched browser, and runs from the
navigation to the first text, then to the drawn screen. A hit runs from the click to the end of the frame
that shows it, and includes its storing on the disk.
"""

import shutil
import statistics
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from chevet.open_campaign import OpenCampaign

PAGE = Path(__file__).parent.parent / "dist/chevet.html"
STARTS, HITS = 3, 60
SINCE_NAVIGATION = """(selector) => document.querySelector("iframe")?.contentDocument.querySelector(selector)
  && [performance.getEntriesByName("first-contentful-paint")[0].startTime, performance.now()]"""
HIT = """(button) => new Promise((resolve) => {
  const start = performance.now();
  const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  const observer = new MutationObserver(() => { observer.disconnect(); drawn(); });
  observer.observe(document.getElementById("screen"), { attributeFilter: ["data-revision"] });
  button.click();
})"""


def write_campaign(path, commands):
    with closing(OpenCampaign.create("brigandyne", seed=1)) as campaign:
        campaign.do("add Aubin,Berthe,Côme,Dagna,Éloi,Fanchon pv=5000 armour=1")
        campaign.do("add Bandit pv=5000 armour=1 npc count=24")
        campaign.do("apply Aubin,Côme,Bandit-1 grippe save=no secret")
        campaign.do("combat start all")
        for number in range(commands):
            campaign.do("heal Bandit-3 3" if number % 2 else "damage Bandit-3 4")
        campaign.file.copy_to(path)


@contextmanager
def started(playwright, profile, place, selector):
    options = {"executable_path": shutil.which("chromium"), "viewport": {"width": 1366, "height": 768}}
    with playwright.chromium.launch_persistent_context(profile, locale="fr-FR", **options) as context:
        context.set_default_timeout(120_000)
        page = context.pages[0]
        page.goto(f"{PAGE.as_uri()}#{place}", wait_until="commit")
        yield (
            page.frame_locator("iframe"),
            page.wait_for_function(SINCE_NAVIGATION, arg=selector).json_value(),
        )


def report(what, figure, target, unit):
    print(f"{what:<34}{figure:>8.1f} {unit:<3} target {target:>4}  {'met' if figure <= target else 'MISSED'}")


def main(commands=200):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        profile, campaign = Path(scratch, "profile"), Path(scratch, "Table.chevet")
        write_campaign(campaign, commands)
        with started(playwright, profile, "", "main") as (screen, first_visit):
            screen.locator("input[type=file]").set_input_files(campaign)
            screen.get_by_role("link", name="Table").wait_for()
        visits, hits = [], []
        for _ in range(STARTS):
            with started(playwright, profile, "campaign=Table", "article") as (screen, times):
                visits.append(times)
                for _ in range(HITS // STARTS):
                    screen.get_by_placeholder("Pour aller vite").fill("damage Aubin 4")
                    hits.append(screen.get_by_role("button", name="Exécuter").evaluate(HIT))
        print(f"{commands} commands stored, {campaign.stat().st_size / 1e6:.1f} MB")
    text, usable = map(statistics.median, zip(*visits, strict=True))
    report("size", PAGE.stat().st_size / 1e6, 15, "MB")
    report("something to read", max(text, first_visit[0]), 500, "ms")
    report("first visit, to the home page", first_visit[1] / 1000, 5, "s")
    report("later, to the campaign (median)", usable / 1000, 5, "s")
    report("a hit (median)", statistics.median(hits), 100, "ms")
    report("a hit (95th percentile)", statistics.quantiles(hits, n=20)[-1], 100, "ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
