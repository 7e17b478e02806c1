from pathlib import Path

from support import (GPU_BACKENDS, THREE, VICTIM, ProgramTest, cases, faulty, needs_gles, record,
                     statuses)

CHECK = f"check {THREE} -o out"


def failures():
    return Path("out/failures.csv").read_text()


@needs_gles
class Gating(ProgramTest):
    def test_a_baseline_admits_just_the_failures_in_it(self):
        self.bench(CHECK, 1, faulty("wrong"))
        self.assertEqual(failures(), f"{VICTIM},Fail\n")
        Path("out/failures.csv").rename("known.csv")
        self.bench(f"{CHECK} --expect-file known.csv", 0, faulty("wrong"))
        self.assertEqual(failures(), f"{VICTIM},Fail\n")
        self.bench(f"{CHECK} --expect-file known.csv", 1, faulty("crash"))
        self.bench(f"{CHECK} --expect-file known.csv", 1)
        self.assertEqual(cases()[1]["gate"], "unexpected-pass")
        self.assertIn(VICTIM, self.out)

    def test_a_flake_fails_unless_it_is_known(self):
        self.bench(CHECK, 1, faulty("flake"))
        self.assertEqual(statuses(), ["pass", "flake", "pass"])
        Path("struck").unlink()
        Path("flakes").write_text("dist=constant\n")
        self.bench(f"{CHECK} --flakes flakes", 0, faulty("flake"))
        self.assertEqual(cases()[1]["gate"], "known-flake")
        self.bench(f"{CHECK} --flakes flakes", 1, faulty("wrong"))

    def test_skips_are_not_run(self):
        Path("skips").write_text("*constant\n")
        self.bench(f"{CHECK} --skips skips", 0, faulty("crash"))
        self.assertEqual(statuses(), ["pass", "skipped", "pass"])
        Path("skips").write_text("map\n")
        self.bench(f"{CHECK} --skips skips", 3)

    def test_another_driver_fails(self):
        self.refused(f"{CHECK} --require-driver abacus", "--require-driver rules out", 1)
        self.bench(f"{CHECK} --require-driver abacus --require-driver 'opengl es 3'")

    def test_a_listed_case_that_is_unsupported_fails(self):
        past = ("--workload map --op copy --type u32 --backend fragment --variant textbook "
                "--size 5,2^21 --caps tiny --limits minimum")
        self.bench(f"check {past} -o out")
        self.assertEqual(statuses(), ["pass", "unsupported"])
        Path("list").write_text("".join(f"{case['id']}\n" for case in cases()))
        self.bench(f"check {past} --caselist list -o out", 1)
        self.assertEqual(cases()[1]["gate"], "required")

    def test_probes_are_reported_apart_from_the_cases(self):
        self.bench(f"check --backend {','.join(GPU_BACKENDS)} --filter 'map/axpy/*/textbook/f32/1' "
                   "-o out")
        answers = {(probe["backend"], probe["name"]): probe["answer"]
                   for probe in record()["probes"]}
        self.assertEqual(len(cases()), len(GPU_BACKENDS))
        self.assertEqual({backend for backend, name in answers if name == "timer"},
                         set(GPU_BACKENDS))
        self.assertEqual(answers["scatter", "blend-rgba8"], "255")
        self.assertRegex(answers["scatter", "pack-bits"], "^0 of")
        self.assertRegex(answers["scatter", "pack-arithmetic"], "^[1-9]")
        self.assertEqual(answers["fragment", "indexed-writes"], "yes")
        self.assertRegex(answers["feedback", "mediump"], r"^floats have (10|23) fraction bits")


class Splitting(ProgramTest):
    QUICK = "--level quick --backend cpu"

    def listed(self):
        self.bench(f"list {self.QUICK}")
        return self.out.split()

    def test_shards_and_jobs_run_each_case_once(self):
        for shard, jobs in [(1, 1), (2, 3)]:
            self.bench(f"check {self.QUICK} --shard {shard}/2 --jobs {jobs} -o {shard}")
        self.assertCountEqual([case["id"] for case in cases("1") + cases("2")], self.listed())

    def test_a_listed_case_must_run(self):
        some = self.listed()[:2]
        Path("list").write_text("\n".join(some))
        self.bench("check --caselist list -o out")
        self.assertEqual([case["id"] for case in cases()], some)

        Path("skips").write_text(f"{some[0]}$")
        self.bench("check --caselist list --skips skips -o out", 1)
        self.assertEqual(failures(), f"{some[0]},Skip\n")

        for listed in [some, []]:
            Path("list").write_text("\n".join([*listed, "sort/up/cpu/tuned/u32/1"]))
            self.bench("check --caselist list -o out", 1)
            self.assertEqual(failures(), "sort/up/cpu/tuned/u32/1,Skip\n")
