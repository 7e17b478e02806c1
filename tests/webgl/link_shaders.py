"""Links each GLES program of some dumps in Chromium's WebGL 2. Usage: link_shaders.py DUMP...

Each DUMP was both the -o and the --dump of a check. Together they must use every GLES shader
of the suite.
"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
KERNELS = HERE.parent.parent / "kernels"
NOT_IN_THE_SUITE = {"probes", "custom"}


def dumped_programs(dumps):
    programs = {}
    for passes in (path for dump in dumps for path in dump.rglob("passes.txt")):
        text = passes.read_text()
        captured = text.split("/")[2] == "feedback"
        for step in re.split(r"^  \d+\. ", text, flags=re.M):
            files = {Path(name).suffix: passes.with_name(name)
                     for name in re.findall(r"^    file (\S+)", step, re.M)}
            if files:
                key = (files[".vert"].read_text(), files[".frag"].read_text(), captured)
                programs[key] = f"{files['.vert']} and {files['.frag'].name}"
    return programs


def unused_shaders(dumps):
    used = {path for dump in dumps
            for path in json.loads((dump / "results.json").read_text())["shaders"]}
    return [path for path in KERNELS.rglob("*.glsl")
            if path.parent.name not in NOT_IN_THE_SUITE and not path.name.startswith("compute_")
            and str(path.relative_to(KERNELS)) not in used]


def link(programs):
    """Returns each program's complaints, which are empty if it links."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "link.html")
        Path(folder, "programs.js").write_text(f"const programs = {json.dumps(programs)};")
        page.write_text((HERE / "link.html").read_text())
        flags = ["headless", "dump-dom", "use-angle=swiftshader", "enable-unsafe-swiftshader",
                 "disable-dev-shm-usage", "disable-background-networking",
                 "host-resolver-rules=MAP * ~NOTFOUND", f"user-data-dir={folder}/profile"]
        flags += ["no-sandbox"] * (os.geteuid() == 0)
        browser = subprocess.run(["chromium", *(f"--{flag}" for flag in flags), page.as_uri()],
                                 capture_output=True, text=True, timeout=900)
    logs = re.search(r"<pre>(.+)</pre>", browser.stdout, re.S)
    if not logs:
        sys.exit(f"Chromium gave no WebGL 2 context:\n{browser.stderr}")
    return json.loads(html.unescape(logs[1]))


def main():
    dumps = [Path(argument) for argument in sys.argv[1:]]
    programs = dumped_programs(dumps)
    vertex, fragment, captured = next(iter(programs))
    unportable = (vertex + "\nint bits() { return bitCount(1); }\n", fragment, captured)
    *logs, unportable_log = link([*programs, unportable])

    troubles = [f"{name}:\n{log}" for name, log in zip(programs.values(), logs, strict=True) if log]
    troubles += [f"no dump uses {path}" for path in unused_shaders(dumps)]
    if "bitCount" not in unportable_log:
        troubles.append("a function of GLSL ES 3.10 was not refused")
    if troubles:
        sys.exit("\n".join(troubles))
    print(f"{len(programs)} programs link in WebGL 2.")


if __name__ == "__main__":
    main()
