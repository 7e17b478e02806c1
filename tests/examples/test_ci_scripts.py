"""The scripts behind the CI examples, in a small repository whose "build" is this program."""

import os
import subprocess
from pathlib import Path

from records import table
from support import BRIEFLY, PROGRAM, ProgramTest, record

SCRIPTS = Path(__file__).resolve().parents[2] / "examples/ci"
ONE_CASE = "--workload map --backend cpu --variant tuned --size 64"
QUICKSTART = f"""#!/bin/sh
cd "$(dirname "$0")" && mkdir -p build && ln -sf '{PROGRAM}' build/gpgpu-bench
git log -1 --format=%s >>"$BUILT"
exec build/gpgpu-bench "$@"
"""


class Scripts(ProgramTest):
    def setUp(self):
        super().setUp()
        Path("quickstart").write_text(QUICKSTART)
        Path("quickstart").chmod(0o755)
        self.shell("git init -q -b main && git init -q --bare remote && git add quickstart")
        self.commit("first")

    def shell(self, command, status=0):
        env = os.environ | {
            "BUILT": os.path.abspath("built"),
            "SCRIPTS": str(SCRIPTS),
            "GIT_CONFIG_GLOBAL": os.devnull,
        }
        done = subprocess.run(command, shell=True, env=env, text=True, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def commit(self, subject):
        self.shell(f"git -c user.name=a -c user.email=a@b commit -q --allow-empty -m {subject}")

    def test_ab_builds_the_merge_base_and_not_the_tip_of_the_target(self):
        self.commit("tip")
        self.shell("git switch -q -c topic main~")
        self.commit("change")
        self.shell(f'"$SCRIPTS/ab-merge-base" main out {ONE_CASE} --threshold 1000')
        self.assertEqual(Path("built").read_text().split(), ["first", "change"])
        self.assertEqual((len(table()), record("out/base")["command"]), (4, "run"))

    def test_history_starts_its_branch_and_adds_to_it(self):
        for subject in "second", "third":
            self.commit(subject)
            printed = self.shell(f'"$SCRIPTS/record-history" remote out {ONE_CASE} {BRIEFLY}')
        self.assertIn("over 2 runs", printed)
        self.assertEqual(len(self.shell("git -C remote ls-tree -r bench-history").splitlines()), 2)
        self.assertTrue(Path("out/history.html").exists())

    def test_a_runner_without_the_required_driver_fails(self):
        self.shell('"$SCRIPTS/require-driver" .')
        printed = self.shell('"$SCRIPTS/require-driver" no-such-gpu 2>&1', status=1)
        self.assertIn("which --require-driver rules out", printed)
