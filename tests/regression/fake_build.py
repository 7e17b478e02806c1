"""Stands in for a gpgpu-bench with made-up times, so that tests of `ab` depend on no clock.

Each argument before the command is NAME=VALUE. All but `protocol` and `lists` bear on scans only.
"""

import json
import random
import sys

*words, command = sys.argv[1 : sys.argv.index("list") + 1] if "list" in sys.argv else sys.argv[1:]
settings = dict(word.split("=", 1) for word in words)
if command == "list":
    print(settings.get("lists", ""))
    sys.exit()

own = {}


def answer(request):
    global own
    if "protocol" in settings:
        return {"error": f"this worker speaks protocol {settings['protocol']}"}
    match request["do"]:
        case "identify":
            return {"tool": {"version": "9.9", "commit": "fake"}}
        case "open":
            return {"device": {"api": "cpu", "name": "Fake", "kind": "cpu"}}
        case "begin":
            own = settings if request["case"]["workload"] == "scan" else {}
            return {"held_bytes": 0}
        case "repeat" if "crash" in own:
            sys.exit(1)
        case "repeat" if "unpinned" in own and "core" not in request:
            return {"ms": [float(own["unpinned"])]}
        case "repeat":
            return {"ms": [float(own.get(request["phase"], 1)) * random.uniform(1, 1.0001)]}
    if "fail" in own:
        return {"outcome": {"status": "fail", "reason": own["fail"]}}
    setup = {"context_ms": 1, "compile_ms": float(own.get("compile", 1)), "alloc_ms": 1}
    return {"outcome": {"status": "pass", "rounds": [setup]}}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
