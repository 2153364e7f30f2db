"""The web table on loopback: how soon a hit reaches every screen, and what a first page load weighs.

python benchmarks/table.py [HITS]

Latency runs from sending the command to the last of 8 streams (the GM's, a TV's and six phones') having
delivered its new view. It leaves out the browser's drawing. The weight is counted in Chromium.
"""

import asyncio
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

import chevet

PLAYERS = ["Aubin", "Berthe", "Côme", "Dagna", "Éloi", "Fanchon"]
BANDITS = 24
TARGET_MS, TARGET_BYTES = 100, 200_000
COMMANDS = "/api/campaigns/table/commands"


def write_campaign(path):
    with chevet.Campaign.create("brigandyne", path, seed=1) as campaign:
        campaign.do(f"add {','.join(PLAYERS)} pv=5000 armour=1")
        campaign.do(f"add Bandit pv=5000 armour=1 npc count={BANDITS}")
        campaign.do("apply Aubin,Côme,Bandit-1 grippe save=no secret")
        campaign.do("apply Berthe,Dagna,Bandit-2 affaibli for=2days")
        campaign.do("combat start all")
        for _ in range(60):
            campaign.do("damage Bandit-3 4")
            campaign.do("next")


async def next_view(lines):
    async for line in lines:
        if line.startswith("data:"):
            return time.perf_counter()
    raise RuntimeError("A stream ended.")


async def time_hits(client, hits):
    paths = ["/ui/c/table/stream"]
    for who in ["", *PLAYERS]:
        places = (await client.post("/ui/c/table/seats", json={"who": who})).json()["places"]
        paths += [f"/ui{place['path']}/stream" for place in places if place["who"] == who]
    async with AsyncExitStack() as stack:
        screens = [(await stack.enter_async_context(client.stream("GET", p))).aiter_lines() for p in paths]
        await asyncio.gather(*map(next_view, screens))
        times = []
        for hit in range(hits):
            # A player's PV are on every screen.
            order = {"line": f"damage {PLAYERS[hit % len(PLAYERS)]} 4"}
            began = time.perf_counter()
            response, *arrivals = await asyncio.gather(
                client.post(COMMANDS, json=order), *map(next_view, screens)
            )
            response.raise_for_status()
            times.append(1000 * (max(arrivals) - began))
            await asyncio.sleep(0.05)
    return times


async def report_latency(url, token, hits):
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(base_url=url, headers=headers, timeout=60, trust_env=False) as client:
        times = await time_hits(client, hits)
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"A hit on 8 screens, {len(PLAYERS) + BANDITS} characters, {hits} hits: "
        f"median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms, worst {max(times):.0f} ms "
        f"(target {TARGET_MS} ms: {'met' if p95 < TARGET_MS else 'MISSED'})"
    )


def weigh(browser, address):
    """Bytes on the wire with an empty cache: headers, files, and the stream's first view."""
    page, sizes = browser.new_page(), {}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")

    def add(event, size):
        sizes[event["requestId"]] = sizes.get(event["requestId"], 0) + size

    network.on("Network.responseReceived", lambda event: add(event, event["response"]["encodedDataLength"]))
    network.on("Network.dataReceived", lambda event: add(event, event["dataLength"]))
    # A finished request gives its exact size; a stream, which is not compressed, never finishes.
    network.on(
        "Network.loadingFinished",
        lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}),
    )
    page.goto(address)
    page.get_by_text(PLAYERS[0]).first.wait_for()
    page.wait_for_timeout(2000)
    page.close()
    return sum(sizes.values()), len(sizes)


def report_weights(url, token):
    headers = {"Authorization": f"Bearer {token}"}
    seats = httpx.get(f"{url}/ui/c/table/seats", headers=headers, trust_env=False).json()["places"]
    pages = {"GM's screen": f"/c/table?token={token}", "phone": seats[0]["path"]}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, path in pages.items():
            size, requests = weigh(browser, url + path)
            print(
                f"First load of the {name}: {size / 1000:.0f} kB in {requests} requests "
                f"(target {TARGET_BYTES // 1000} kB: {'met' if size < TARGET_BYTES else 'MISSED'})"
            )


def main(hits):
    with tempfile.TemporaryDirectory() as folder:
        write_campaign(Path(folder) / "table.chevet")
        command = [sys.executable, "-m", "chevet", "serve", "--no-browser", "--port", "0"]
        environment = os.environ | {"CHEVET_HOME": folder}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                url, token = server.stdout.readline().strip().split("/?token=")
                asyncio.run(report_latency(url, token, hits))
                report_weights(url, token)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
