"""A crowd's prognosis in Chromium, in both editions: how soon it is first estimated, and a hit meanwhile.

python run.py --page
python benchmarks/odds_screen.py

Each time runs from a click to the end of the frame that shows its result. The first question after a start
also loads NumPy, so the first estimate and the first hit are each measured from a start of their own.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from odds_crowd import siege
from page import HIT, PAGE, report
from playwright.sync_api import sync_playwright

from chevet.open_campaign import OpenCampaign

QUESTIONS = {"40, three weeks": (siege(36, 600), "21jours"), "200, 90 days": (siege(196, 12000), "90jours")}
HITS = 7
ESTIMATE = """(button) => new Promise((resolve) => {
  const start = performance.now();
  const look = () => document.querySelector(".odds-table td small")
    ? setTimeout(() => resolve(performance.now() - start)) : requestAnimationFrame(look);
  button.click();
  look();
})"""


@contextmanager
def installed(page, campaign):
    command = [sys.executable, "-m", "chevet", "serve", "--no-browser", "--port", "0"]
    environment = os.environ | {"CHEVET_HOME": str(campaign.parent)}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
    ) as server:
        try:
            page.goto(server.stdout.readline().strip())
            yield page
        finally:
            server.terminate()


@contextmanager
def one_file(page, campaign):
    page.goto(PAGE.as_uri())
    screen = page.frame_locator("iframe")
    screen.locator("input[type=file]").set_input_files(campaign)
    yield screen


@contextmanager
def started(browser, edition, lines):
    with tempfile.TemporaryDirectory() as folder, browser.new_context(locale="fr-FR") as context:
        with closing(OpenCampaign.create(lines[0], seed=1)) as campaign:
            for line in (*lines[1:], "add Cible pv=5000"):
                campaign.do(line)
            campaign.file.copy_to(Path(folder, "Table.chevet"))
        context.set_default_timeout(120_000)
        with edition(context.new_page(), Path(folder, "Table.chevet")) as screen:
            screen.get_by_role("link", name="Table").click()
            yield screen


def send(screen, line, measure="(button) => button.click()"):
    screen.get_by_placeholder("Pour aller vite").fill(line)
    return screen.get_by_role("button", name="Exécuter").evaluate(measure)


def hit_meanwhile(screen):
    screen.get_by_role("progressbar").wait_for()
    return send(screen, "damage Cible 1", HIT)


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for edition in (installed, one_file):
            for name, (lines, horizon) in QUESTIONS.items():
                print(f"{edition.__name__}: {name}")
                with started(browser, edition, lines) as screen:
                    report("first estimate", send(screen, f"odds all {horizon}", ESTIMATE) / 1000, 2, "s")
                with started(browser, edition, lines) as screen:
                    send(screen, f"odds all {horizon} effort=5")
                    first, *hits = (hit_meanwhile(screen) for _ in range(1 + HITS))
                report("the first hit", first, 200, "ms")
                report("later hits (median)", statistics.median(hits), 200, "ms")
                report("later hits (slowest)", max(hits), 200, "ms")


if __name__ == "__main__":
    main()
