"""Stands in for a gpgpu-bench with made-up times, so that tests of `ab` depend on no clock.

Each argument before the command is NAME=VALUE. All but `protocol`, `lists` and `unclean` bear on
scans only. A time may be a list, of which each worker takes the next, counted in the file `tally`.
"""

import functools
import json
import random
import sys
from pathlib import Path

*words, command = sys.argv[1 : sys.argv.index("list") + 1] if "list" in sys.argv else sys.argv[1:]
settings = dict(word.split("=", 1) for word in words)
if command == "list":
    print(settings.get("lists", ""))
    sys.exit()

own = {}
turn = 0


def time_of(name):
    times = own.get(name, "1").split(",")
    return float(times[turn % len(times)]) * random.uniform(1, 1.0001)


@functools.cache
def count_worker():
    with open(own["tally"], "a") as tally:
        tally.write(".")
    return Path(own["tally"]).stat().st_size - 1


def answer(request):
    global own, turn
    if "protocol" in settings:
        return {"error": f"this worker speaks protocol {settings['protocol']}"}
    match request["do"]:
        case "identify":
            return {"tool": {"version": "9.9", "commit": "fake"}}
        case "open":
            return {"device": {"api": "cpu", "name": "Fake", "kind": "cpu"}}
        case "begin":
            own = settings if request["case"]["workload"] == "scan" else {}
            turn = count_worker() if "tally" in own else 0
            if "skip" in own and request["limit_ms"]:
                return {"outcome": {"status": "skipped", "reason": "predicted to be slow"}}
            return {"held_bytes": 0}
        case "repeat" if "crash" in own:
            sys.exit(1)
        case "repeat" if "unpinned" in own and "core" not in request:
            return {"ms": [time_of("unpinned")]}
        case "repeat":
            return {"ms": [time_of(request["phase"])]}
    if "fail" in own:
        return {"outcome": {"status": "fail", "reason": own["fail"]}}
    setup = {"context_ms": 1, "compile_ms": float(own.get("compile", 1)), "alloc_ms": 1}
    return {"outcome": {"status": "pass", "rounds": [setup]}}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
sys.exit("unclean" in settings)
