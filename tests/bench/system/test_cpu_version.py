"""A user's own C, as the reference and as the baseline."""

import csv
import os
from pathlib import Path

import numpy as np

from support import FEW_SAMPLES, GPU_BACKENDS, PROGRAM, ProgramTest, record

GPU = GPU_BACKENDS[0]
ADD = "for (size_t i = 0; i < k->count; i++) k->total[i] = k->a[i] + k->b[i] + k->c;"
OPTIONS = ("--kernel add.glsl --output total:f32 --input a:f32 --input b:f32 --set c=2.0 "
           f"--cpu mine.c --backend {GPU},cpu --variant tuned")
CHECK = f"check {OPTIONS} --size 99 -o out"


def cases(folder="out"):
    """By size, with the GPU's before the CPU's."""
    return sorted(record(folder)["cases"], key=lambda case: (case["n"], case["backend"] == "cpu"))


def statuses(folder="out"):
    return [case["status"] for case in cases(folder)]


def write_c(body, before=""):
    Path("mine.c").write_text(f"#include <stdlib.h>\n{before}\nvoid run(const Arrays *k) {{ {body} }}")


class CpuVersionTest(ProgramTest):
    def setUp(self):
        super().setUp()
        Path("add.glsl").write_text("void thread(ivec3 p) { total = a(p) + b(p) + c; }")
        write_c(ADD)

    def test_it_is_compiled_once_and_timed_beside_the_gpu_at_each_size(self):
        Path("cc").write_text(f'#!/bin/sh\necho >> {os.getcwd()}/compiles\nexec cc "$@"\n')
        Path("cc").chmod(0o755)
        Path("temporary").mkdir()
        self.bench(f"run {OPTIONS} --size 99,5000 --rounds 2 {FEW_SAMPLES} -o out",
                   env={"CC": "./cc", "TMPDIR": "temporary"})
        self.assertEqual([(case["backend"], case["status"], bool(case["rounds"])) for case in cases()],
                         [(GPU, "pass", True), ("cpu", "pass", True)] * 2)
        self.assertEqual(Path("compiles").read_text(), "\n")
        self.assertEqual(list(Path("temporary").iterdir()), [])
        with open("out/verdicts.csv", newline="") as file:
            self.assertEqual([(row["n"], {row["a"], row["b"]}) for row in csv.DictReader(file)],
                             [(n, {GPU, "cpu"}) for n in ("99", "5000")])

    def test_it_judges_the_gpu_and_is_itself_judged_by_a_file(self):
        write_c(ADD + "k->total[98] += 0.01f;")
        self.bench(f"{CHECK} --dump dump", 1)
        self.assertEqual(statuses(), ["fail", "pass"])
        self.assertIn("total: index 98", cases()[0]["reason"])
        self.bench(f"{CHECK} --expect total=dump/{cases()[0]['id']}/total.npy", 1)
        self.assertEqual(statuses(), ["pass", "fail"])

    def test_outputs_start_at_zero_in_every_run(self):
        Path("add.glsl").write_text("void thread(ivec3 p) { if (p.x > 0) total = a(p); n = 1; }")
        write_c("for (size_t i = 0; i < k->count; i++) { k->n[0]++; if (i) k->total[i] += k->a[i]; }")
        self.bench(f"{CHECK} --output n:i32 --reduce n:sum --runs 3")

    def test_it_gets_sizes_constants_and_steps(self):
        np.save("a.npy", np.zeros((2, 3, 4), np.uint32))
        Path("add.glsl").write_text("void thread(ivec3 p) { o = ivec4(234, 56, -7, 3)[min(p.x, 3)]; }")
        write_c("""for (size_t i = 0; i < k->count; i++) {
            int all[] = {100 * k->a_size.z + 10 * k->a_size.y + k->a_size.x,
                         10 * k->u_size.y + k->output_size.x, k->low + (k->high != UINT32_MAX), k->steps};
            k->o[i] = all[i % 6 < 3 ? i % 6 : 3]; }""")
        self.bench("check --kernel add.glsl --output o:i32 --input a=a.npy --input u:i32 --shape 5,6 "
                   "--set low=-7 --set high=4294967295u --feed u=o --steps 3 --cpu mine.c -o out "
                   f"--backend {GPU},cpu --variant tuned")

    def test_faults_are_reported_against_the_file(self):
        write_c("k->missing = 1;")
        self.refused(CHECK, "mine.c does not compile")
        self.assertIn("mine.c:3:", self.err)
        Path("mine.c").write_text("void other(void) {}")
        self.refused(CHECK, "mine.c does not compile")
        self.assertFalse(Path("out").exists())
        for body, phrase in [("*(volatile int *)8 = 1;", "crashed with signal"), ("exit(0);", "exited")]:
            write_c(body)
            self.bench(CHECK, 1, {"ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:handle_segv=0"})
            self.assertEqual(statuses(), ["error", "error"])
            self.assertIn(f"mine.c: run() {phrase}", self.out)
        write_c(f"if (calls++) abort(); {ADD}", "static int calls;")
        self.bench(CHECK, 1)
        self.assertEqual(statuses(), ["pass", "crash"])
        self.assertRegex(cases()[1]["reason"], "^mine.c: ")

    def test_a_hang_names_the_file(self):
        write_c("pause();", "#include <unistd.h>")
        self.bench(f"{CHECK} --timeout 3", 1)
        self.assertEqual([(case["status"], "mine.c" in case["reason"]) for case in cases()],
                         [("timeout", True)] * 2)

    def test_bad_options_are_refused(self):
        self.refused(CHECK.replace("mine.c", "absent.c"), "absent.c")
        self.refused(CHECK, "needs a C compiler", env={"CC": "./absent"})
        self.refused(f"{CHECK} --set count=1", "the name count is given twice")
        self.refused(f"{CHECK} --set long=1", "long is a keyword of C")
        self.refused("run --cpu mine.c", "go with --kernel")

    def test_a_resumed_run_keeps_its_cases_until_the_c_changes(self):
        self.bench(CHECK)
        self.bench(f"{CHECK} --resume")
        self.assertIn("2 cases are done", self.err)
        write_c(ADD.replace("+ k->c", "- k->c"))
        self.bench(f"{CHECK} --resume", 1)
        self.assertEqual(statuses(), ["fail", "pass"])

    def test_ab_gives_it_to_both_sides(self):
        process = self.start(f"ab --base {PROGRAM} --new {PROGRAM} {OPTIONS} --size 99 --max-time 1 -o ab")
        process.communicate()
        for side in "base", "new":
            self.assertEqual(statuses(f"ab/{side}"), ["pass", "pass"])
