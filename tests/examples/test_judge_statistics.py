"""CI's gate on the waves and spills of the tuned kernels."""

import json
import subprocess
import sys
from pathlib import Path

from support import ProgramTest

SCRIPT = Path(__file__).resolve().parents[2] / ".ci/judge_statistics.py"
TABLE = "kernel,renoir,mali\nw/map/b,8/0,-/2\nw/scan/b,4/0,-/0\n"


def case_of(row: str) -> dict[str, object]:
    """Takes `op,waves,spills`, where a figure may be empty."""
    op, *figures = row.split(",")
    shader = {name: int(text) for name, text in zip(("waves", "spills"), figures) if text}
    steps = [{"kind": "clear"}, {"shader": "a.comp"} | shader]
    return {"workload": "w", "op": op, "backend": "b", "steps": steps}


class Judge(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        Path("table.csv").write_text(TABLE)

    def judge(self, driver: str, rows: str, *options: str) -> int:
        Path("results.json").write_text(json.dumps({"cases": list(map(case_of, rows.split()))}))
        command = [sys.executable, SCRIPT, driver, "results.json", "--table=table.csv", *options]
        done = subprocess.run(command, capture_output=True)
        self.assertEqual(done.stderr, b"")
        return done.returncode

    def test_the_same_or_better_passes(self) -> None:
        self.assertEqual(self.judge("renoir", "map,10,0 scan,4,0"), 0)
        self.assertEqual(self.judge("mali", "map,,2 scan,,0"), 0)

    def test_fewer_waves_a_spill_or_a_missing_figure_fails(self) -> None:
        for row in "map,7,0", "map,8,1", "map,,0", "map,8,", "", "map,8,0 new,8,0":
            self.assertEqual(self.judge("renoir", f"scan,4,0 {row}"), 1, row)
        self.assertEqual(self.judge("renoir", "scan,4,0 map,8,0 map,7,0"), 1)
        self.assertEqual(self.judge("renoir", "scan,4,0 map,8,0 map,,"), 1)
        self.assertEqual(self.judge("other", "map,8,0 scan,4,0"), 1)

    def test_writing_replaces_one_column_and_needs_figures(self) -> None:
        self.assertEqual(self.judge("renoir", "map,, scan,,", "--write"), 1)
        self.assertEqual(self.judge("renoir", "map,7,0 scan,4,0", "--write"), 0)
        self.assertEqual(Path("table.csv").read_text(), TABLE.replace("8/0", "7/0"))
