"""What CI accepts of a run on a no-op shim, where wrong results mean nothing."""

import json
import subprocess
import sys
from pathlib import Path

from support import ProgramTest

CI = Path(__file__).resolve().parents[2] / ".ci"
CASE = "scan/inclusive/vulkan/tuned/u32/1048576"


def write_results(status: str, device: str = "RADV RENOIR", **fields: object) -> None:
    devices = [{"api": "gles", "name": "radeonsi"}, {"api": "vulkan", "name": device}]
    record = {"seconds": 1, "devices": devices, "cases": [{"id": CASE, "status": status}]}
    Path("out").mkdir(exist_ok=True)
    Path("out/results.json").write_text(json.dumps(record | fields))


class Judge(ProgramTest):
    def judge(self, excuses: str = "") -> int:
        Path("out/cases.txt").write_text(CASE)
        Path("excuses").write_text(excuses)
        options = "renoir out --gles radeonsi --vulkan RADV --unsupported excuses".split()
        done = subprocess.run([sys.executable, CI / "judge_shim.py", *options], capture_output=True)
        self.assertEqual(done.stderr, b"")
        return done.returncode

    def test_only_a_case_that_was_issued_passes(self) -> None:
        for status in "pass", "fail", "flake":
            write_results(status)
            self.assertEqual(self.judge(), 0, status)
        for status in "error", "crash", "timeout", "unsupported", "skipped":
            write_results(status)
            self.assertEqual(self.judge(), 1, status)

    def test_an_excuse_covers_only_unsupported_on_its_driver(self) -> None:
        write_results("unsupported")
        self.assertEqual(self.judge("renoir scan/* # why"), 0)
        self.assertEqual(self.judge("navi* scan/*\nrenoir map/*"), 1)
        write_results("crash")
        self.assertEqual(self.judge("renoir scan/*"), 1)

    def test_another_driver_a_missing_case_or_an_unclean_exit_fails(self) -> None:
        for change in {"device": "llvmpipe"}, {"devices": []}, {"cases": []}, {"unclean": True}:
            write_results("pass", **change)
            self.assertEqual(self.judge(), 1, change)

    def test_a_driver_may_complain_only_of_the_shim(self) -> None:
        for log, status in ("export failed", 0), ("export failed\nFailed to choose spill node", 1):
            write_results("fail", cases=[{"id": CASE, "status": "fail", "log": log}])
            self.assertEqual(self.judge(), status, log)
