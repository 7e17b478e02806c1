"""The cases that are exported, and what the tests of C and of the web share."""

import os
import shutil
import subprocess
from pathlib import Path

from support import ProgramTest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "kernels"
DRAWING_BACKENDS = ["fragment", "feedback", "scatter"]

# No size fills a texel, a row or a workgroup.
WORKLOADS = {
    "map": "--workload map --size 5003",
    "reduce": "--workload reduce --size 5003",
    "scan": "--workload scan --size 5003",
    "histogram": "--workload histogram --size 5003",
    "splat": "--workload splat --size 1003 --grid 21x13",
}

# Each takes a way through the backends that the workloads do not.
OTHERS = {
    "pages": "--workload scan --backend fragment --variant textbook --size 9001 --caps tiny",
    "table": "--workload histogram --type f32 --bins 7 --backend feedback --size 1003",
    "no-input": "--op pi --backend fragment --size 1003",
    "steps": "--op life --grid 37x21 --steps 31 --submit readback --backend feedback",
    "passes": ("--kernel jacobi.glsl --input u:f32 --input f:f32 --shape -1,-1 --set h=0.125 --output next:f32 "
               "--steps 9 --feed u=next --submit each --size 441 --backend scatter"),
    "outputs": ("--kernel two.glsl --input char:f16 --input k:rgba8 --output half_sum:f16 --output pair:f32x2 "
                "--size 1003 --backend fragment"),
}
TWO_OUTPUTS = """void thread(ivec3 p)
{
    half_sum = char(p) + k(p).r;
    pair = vec2(char(p), k(p).g);
}
"""


class ExportTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(EXAMPLES / "jacobi.glsl", ".")
        Path("two.glsl").write_text(TWO_OUTPUTS)

    def export(self, selection, target, name):
        """Moves the export once it is written, since it must not depend on where that was."""
        self.bench(f"export {selection} --to {target} -o first-place")
        return Path("first-place").rename(name)

    def second_input(self, selection, backend="gles-compute"):
        """Other data for the same problem, with a result that the workload's reference gives."""
        other = self.export(f"{selection} --backend {backend} --variant textbook --seed 2", "c", "other")
        shutil.rmtree("second", ignore_errors=True)
        (other / "data").rename("second")
        shutil.rmtree(other)
        return Path("second")


class BuiltTest(ExportTest):
    def build(self, selection, name):
        folder = self.export(selection, "c", name)
        subprocess.run(["make", "-s", "-C", folder, "CFLAGS=-Wall -Wextra -Werror"], check=True)
        return folder

    def example(self, folder, *arguments, status=0, env=None):
        done = subprocess.run([folder / "example", *arguments], capture_output=True, text=True, timeout=120,
                              env=os.environ | {"LD_PRELOAD": ""} | (env or {}))
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr
