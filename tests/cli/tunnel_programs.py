"""Stand-ins for `cloudflared` and `tailscale`, which open no connection.

They follow cloudflared's `quick_tunnel.go` and `ingress.go`, and Tailscale's `serve_v2.go` and
`serve_legacy.go`. Each reads how its computer is set up from a JSON file beside it.
"""

import argparse
import json
import os
import signal
import sys
import time
from pathlib import Path

PROGRAM = Path(sys.argv[0])
WORLD = json.loads(PROGRAM.with_suffix(".json").read_text())


def log(line):
    print(f"2026-01-01T20:00:00Z {line}", file=sys.stderr, flush=True)


def cloudflared():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config", type=Path)
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
    parser.add_argument("--url", required=True)
    flags, blocked = parser.parse_args(), WORLD.get("blocked", [])
    if WORLD.get("lingers"):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    config = flags.config.read_text() if flags.config else WORLD.get("users_config", "")
    is_overridden = "ingress" in config or "TUNNEL_HELLO_WORLD" in os.environ
    PROGRAM.with_suffix(".publishes").write_text("another service" if is_overridden else flags.url)
    log("INF Terms of Use (https://www.cloudflare.com/website-terms/)")
    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if "dns" in blocked:
        asked = 'Post "https://api.trycloudflare.com/tunnel"'
        sys.exit(f"failed to request quick Tunnel: {asked}: no such host")
    log(f"INF |  https://{WORLD.get('name', 'corn-owl-dusk.trycloudflare.com')}     |")
    if flags.protocol in blocked:
        log(f"ERR Failed to dial a {flags.protocol} connection")
    else:
        log(f"INF Registered tunnel connection connIndex=0 protocol={flags.protocol}")
    log(WORLD.get("last_words", "INF"))
    if WORLD.get("chatters"):  # more than a pipe holds
        log("INF " * 100_000)
        PROGRAM.with_suffix(".done").touch()


def tailscale():
    name, state = "laptop.tail1234.ts.net", WORLD.get("state", "Running")
    if not state:
        sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
    if sys.argv[1:] == ["status", "--json"]:  # it succeeds even when it is signed out
        own = {"DNSName": "" if state == "NeedsLogin" else f"{name}."}
        print(json.dumps({"BackendState": state, "Self": own}, indent=2))
        sys.exit()
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["funnel"])
    parser.add_argument("--https", type=int, choices=[443, 8443, 10000], default=443)
    parser.add_argument("target")
    flags = parser.parse_args()
    if "funnel" in WORLD:
        print("\nFunnel is not enabled on your tailnet.\nTo enable, visit:")
        print("\n         https://login.tailscale.com/f/funnel?node=n123\n", flush=True)
        if WORLD["funnel"] == "exits":
            sys.exit(0)
        return
    if not WORLD.get("operator", True):
        sys.exit(
            "sending serve config: Access denied: serve config denied\n\n"
            "To not require root, use 'sudo tailscale set --operator=$USER' once."
        )
    if flags.https in WORLD.get("served", []):
        taken = f"listener already exists for port {flags.https}"
        sys.exit(f"sending serve config: updating config: {taken}")
    PROGRAM.with_suffix(".publishes").write_text(flags.target)
    port = "" if flags.https == 443 else f":{flags.https}"
    print(f"Available on the internet:\n\nhttps://{name}{port}/\n|-- proxy {flags.target}\n")
    print("Press Ctrl+C to exit.", flush=True)


PROGRAM.with_suffix(".pid").write_text(str(os.getpid()))
{"cloudflared": cloudflared, "tailscale": tailscale}[PROGRAM.name]()
time.sleep(60)
