"""The web table on loopback: how soon a hit reaches every screen, and what a first page load weighs.

python benchmarks/table.py [HITS]

Latency runs from sending the command to the last of 8 streams (the GM's, a TV's and six phones') having
delivered what changed. It leaves out the browser's drawing. The fight has 30 characters; the epidemic has
200, with a stock, after 90 days. The weight is counted in Chromium, in the fight.
"""

import asyncio
import json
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
from websockets.asyncio.client import connect

import chevet

PLAYERS = ["Aubin", "Berthe", "Côme", "Dagna", "Éloi", "Fanchon"]
TARGET_MS, TARGET_BYTES = 100, 200_000
HEROES = f"add {','.join(PLAYERS)} pv=5000 armour=1"
CAMPAIGNS = {
    "fight": [
        HEROES,
        "add Bandit pv=5000 armour=1 npc count=24",
        "apply Aubin,Côme,Bandit-1 grippe save=no secret",
        "apply Berthe,Dagna,Bandit-2 affaibli for=2days",
        "combat start all",
        *["damage Bandit-3 4", "next"] * 60,
    ],
    "epidemic": [
        HEROES,
        "add Garde pv=12 END=35 npc count=194",
        "team Garnison all",
        "stock Garnison food=20000 water=20000",
        "apply Garde-1,Garde-2,Garde-3,Aubin grippe save=no",
        "epidemic grippe among=Garnison contacts=3",
        "advance 90days through",
        "apply Garde-1* pneumonie save=no",
    ],
}


def write_campaigns(folder):
    for name, lines in CAMPAIGNS.items():
        with chevet.Campaign.create("brigandyne", folder / f"{name}.chevet", seed=1) as campaign:
            for line in lines:
                campaign.do(line)


def message(ask, **params):
    return json.dumps({"request": {"ask": ask, **params}})


def give_seats(url, headers, name):
    def ask(ask, **params):
        reply = httpx.post(
            f"{url}/ui/c/{name}", content=message(ask, **params), headers=headers, trust_env=False
        )
        return reply.json()["view"]["places"]

    return [place["token"] for place in [ask("give-seat", id=place["id"]) for place in ask("seats")][-1]]


async def next_news(screen):
    """When it came, and its size."""
    while (news := await screen.recv()) == "{}":
        pass
    assert not news.startswith('{"refusal"'), news
    return time.perf_counter(), len(news.encode())


async def time_hits(url, headers, name, hits):
    followed = {f"/ui/c/{name}": "screen"} | {
        f"/ui/seat/{seat}": "seat" for seat in give_seats(url, headers, name)
    }
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(
            httpx.AsyncClient(headers=headers, timeout=60, trust_env=False)
        )
        screens = []
        for path, ask in followed.items():
            address = f"{url.replace('http', 'ws')}{path}?follow=1"
            screens.append(
                await stack.enter_async_context(connect(address, additional_headers=headers, proxy=None))
            )
            await screens[-1].send(message(ask))
        [(_, whole), *_] = await asyncio.gather(*map(next_news, screens))
        times, sizes = [], []
        for hit in range(hits):
            # A player's PV are on every screen.
            order = message("play", command=f"damage {PLAYERS[hit % len(PLAYERS)]} 4")
            began = time.perf_counter()
            _, *arrivals = await asyncio.gather(
                client.post(f"{url}/ui/c/{name}", content=order), *map(next_news, screens)
            )
            times.append(1000 * (max(arrivals)[0] - began))
            sizes.append(arrivals[0][1])
            await asyncio.sleep(0.05)
    return times, whole, statistics.median(sizes)


def report_latency(url, headers, name, hits):
    times, whole, sent = asyncio.run(time_hits(url, headers, name, hits))
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"A hit on 8 screens, in the {name}, {hits} hits: "
        f"median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms, worst {max(times):.0f} ms "
        f"(target {TARGET_MS} ms: {'met' if p95 < TARGET_MS else 'MISSED'}); "
        f"the GM is sent {sent / 1000:.1f} kB of his {whole / 1000:.0f} kB view"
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
    network.on(
        "Network.webSocketFrameReceived", lambda event: add(event, len(event["response"]["payloadData"]))
    )
    # A finished request gives its exact size. A socket's messages are counted before compression.
    network.on(
        "Network.loadingFinished",
        lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}),
    )
    page.goto(address)
    page.get_by_text(PLAYERS[0]).first.wait_for()
    page.wait_for_timeout(2000)
    page.close()
    return sum(sizes.values()), len(sizes)


def report_weights(url, headers, token):
    pages = {
        "GM's screen": f"/c/fight?token={token}",
        "phone": f"/seat/{give_seats(url, headers, 'fight')[0]}",
    }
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
        write_campaigns(Path(folder))
        command = [sys.executable, "-m", "chevet", "serve", "--no-browser", "--port", "0"]
        environment = os.environ | {"CHEVET_HOME": folder}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                url, token = server.stdout.readline().strip().split("/?token=")
                headers = {"Authorization": f"Bearer {token}"}
                for name in CAMPAIGNS:
                    report_latency(url, headers, name, hits)
                report_weights(url, headers, token)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
