"""What people do on the server. Each visit checks that it was served, and leaves nothing behind."""

import json
import re
import signal
import time
from collections.abc import Callable

from browser import Page, get
from churned_server import Failed, Process, Visit, wait_until

MAPS = ["duel", "lagoon", "crossroads"]
MISSIONS = ["first-light", "proving-ground", "dyke-road"]
VISITS_TO_A_DEMO = 20


def in_step(client: Process) -> None:
    result = client.result()
    if result["desyncs"] > 0 or not result["ticks"]:
        raise client.failure("did not follow its match")


def browse(visit: Visit, room: str) -> None:
    page = Page(visit.server.port)
    try:
        page.watch(room, updates=20)
    finally:
        page.close(abruptly=visit.number % 2 == 0)


def duel(visit: Visit) -> None:
    """One player is killed and comes back. The operator ends every other match, and the rest are abandoned."""
    fog = ["--enforce-fog", "--watcher-delay", "2"] if visit.number % 3 == 0 else []
    red = visit.join("red", "--create", "--seat", "human", "--seat", "human", "--ai", "builtin", "--seed",
                     str(visit.number), "--map", MAPS[visit.number % len(MAPS)], *fog)
    red.wait_for("Joined")
    blue = visit.join("blue", "--ai", "builtin")
    blue.wait_for("is running")
    watchers = [visit.join(feed, "--watch", "--feed", feed, "--ticks", "120") for feed in ("lockstep", "records")]
    browse(visit, visit.room)
    blue.kill()
    time.sleep(5)  # Until a computer stands in.
    in_step(visit.join("blue", "--ai", "builtin", "--ticks", "90"))
    for watcher in watchers:
        in_step(watcher)
    if visit.number % 2 == 0:
        visit.admin("close", visit.room)
        red.wait_for('"ticks"')


def brains(visit: Visit) -> None:
    """Lua thinks on the server, and once the match is over its replay is read."""
    watcher = visit.join("watcher", "--create", "--watch", "--seat", "brain:classic", "--seat", "brain:marshal",
                         "--seed", str(visit.number), "--feed", "records", "--ticks", "300")
    in_step(watcher)
    match = re.findall(r"Match (\w+) is running", watcher.output())[0]
    visit.admin("close", visit.room)
    port = visit.server.port
    wait_until(lambda: json.loads(get(port, f"/api/matches/{match}"))["state"] == "over", "a closed match to be over")
    for route in ("timeline", "log", "replay"):
        get(port, f"/api/matches/{match}/{route}")


def mission(visit: Visit) -> None:
    name = MISSIONS[visit.number % len(MISSIONS)]
    player = visit.join("player", "--create", "--mission", name, "--seed", str(visit.number), "--ai", "builtin",
                        "--ticks", "300")
    in_step(player)
    if player.result().get("mission") != name:
        raise player.failure("played no mission")


def career(visit: Visit) -> None:
    """The server allows an address one new career a minute, once it has had 30."""
    visit.muster("player", "career", "new", visit.address, visit.room).finish()
    in_step(visit.join("player", "--create", "--career", visit.room, "--ai", "builtin", "--ticks", "150"))
    wait_until(lambda: not visit.muster("player", "career", "show", visit.address, visit.room).result()["room"],
               "a career's room to close", every_s=2)
    visit.muster("player", "career", "leave", visit.address, visit.room).finish()


def lobby(visit: Visit) -> None:
    match = "/ready\n/wait running\nhello\n/pause\n/resume\n/wait running\n/surrender\n/wait over\n"
    player = visit.join("player", "--create", "--lobby", typed=f"/seat 1 builtin\n{match}/rematch\n{match}/quit\n")
    if player.result()["matches"] != 2:
        raise player.failure("played no rematch")
    in_step(visit.join("guest", "--ai", "builtin", "--ticks", "60", room="standing"))
    visit.admin("close", "standing")


def relay(visit: Visit) -> None:
    """Three play Turf. One of them goes wrong and is repaired, and a watcher is killed."""
    def turf(*flags: str) -> Process:
        return visit.run(visit.server.muster.with_name("turf"), "--bot", "--server", visit.address, "--room",
                         visit.room, "--players", "3", "--seconds", "8", *flags)

    players = [turf(), turf(), turf("--cheat", "30")]
    players[0].wait_for("Playing")
    watcher = turf()
    watcher.wait_for("Playing")
    watcher.kill()
    if len({re.findall(r"Checksum \w+", player.finish())[0] for player in players[:2]}) > 1:
        raise Failed("two copies of Turf ended on different checksums")


def audience(visit: Visit) -> None:
    """The demo outlasts many visits. One watcher leaves, and the other is killed."""
    feeds = ["lockstep", "records"][::1 if visit.number % 2 else -1]
    killed = visit.join("killed", "--watch", "--feed", feeds[0], room="demo")
    in_step(visit.join("leaving", "--watch", "--feed", feeds[1], "--ticks", "30", room="demo"))
    killed.kill()
    browse(visit, "demo")
    for path in ("/", "/api/rooms", "/api/replays", "/api/content", "/api/maps/duel/scenery", "/healthz"):
        get(visit.server.port, path)
    if visit.number % VISITS_TO_A_DEMO == 0:
        restart_demo(visit)


def restart_demo(visit: Visit) -> None:
    """Some of its matches last six times as long as the rest, and their memory would pass for a leak."""
    def running() -> list[str]:
        rooms = visit.admin("rooms")["rooms"]
        return [room["match_id"] for room in rooms if room["name"] == "demo" and room["phase"] == "running"]

    old = running()
    visit.admin("close", "demo")
    wait_until(lambda: running() not in ([], old), "the next demo")


def operator(visit: Visit) -> None:
    visit.admin("reload")
    visit.server.process.child.send_signal(signal.SIGHUP)
    key = visit.muster("banned", "key").result()["key"]
    for command in (["say", "hello"], ["clients"], ["players"], ["history"], ["ban", key], ["unban", key]):
        visit.admin(*command)
    visit.admin("backup", str(visit.folder / "backup"))
    visit.muster("curious", "rooms", visit.address).finish()
    get(visit.server.metrics_port, "/metrics")


# With the seconds from one's start to the next, which keep the whole to about a quarter of a core.
VISITS: dict[Callable[[Visit], None], int] = {
    duel: 12, brains: 12, mission: 12, career: 60, lobby: 20, relay: 30, audience: 3, operator: 10}
