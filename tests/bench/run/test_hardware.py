"""What differs on a real GPU. Under another name, llvmpipe is taken for one."""

from pathlib import Path

from support import BRIEFLY, THREE, ProgramTest, cases, faulty, needs_gles, needs_vulkan, record

BOARD = {"force_gl_renderer": "board"}
CLAIM = "claims/EXT_float_blend/scatter/textbook/u32/1"


@needs_gles
class Sweep(ProgramTest):
    def test_large_sizes_try_every_algorithm_until_the_time_is_spent(self):
        self.bench(f"run --workload reduce --backend fragment {BRIEFLY} -o out", env=BOARD)
        by_size = {}
        for case in cases():
            by_size.setdefault(case["n"], {})[case["variant"]] = case
        self.assertEqual(set(by_size[2**16]), {"textbook", "tuned"})
        self.assertEqual(set(by_size[2**18]), {"textbook", "tuned", "deep", "shallow"})
        self.assertEqual(by_size[2**18]["deep"]["status"], "pass")
        self.assertEqual(by_size[2**18]["deep"]["cache"], "cold")
        for case in by_size[2**26].values():
            self.assertEqual(case["status"], "skipped")
            self.assertIn("no time left", case["reason"])

    @needs_vulkan
    def test_a_software_api_beside_it_keeps_its_own_sizes_and_cache(self):
        self.bench(f"run --workload map --backend fragment,vulkan --filter '*/tuned/f32/1024,*/16777216' "
                   f"--sample-time 0.001 -o out", env=BOARD)
        found = {(case["backend"], case["n"]): case.get("cache") for case in cases()}
        self.assertEqual(set(found), {("fragment", 1024), ("vulkan", 1024), ("fragment", 2**24)})
        self.assertEqual((found["fragment", 1024], found["vulkan", 1024]), ("cold", "warm"))


@needs_gles
class Claims(ProgramTest):
    def test_run_times_the_exact_fallback_and_says_why(self):
        self.bench(f"run --workload histogram --backend scatter --variant textbook --dist constant "
                   f"--size 5000 {BRIEFLY} -o out", 0, faulty("half-blending"))
        [case] = cases()
        self.assertIn("float16", case["path"])
        self.assertTrue(case["rounds"])
        self.assertIn("--disable EXT_float_blend", case["reproduce"])
        self.assertEqual(record()["devices"][0]["limits"], "native-EXT_float_blend")
        self.assertIn("Cases ran without EXT_float_blend", self.out)

    def test_check_fails_one_named_case_and_says_how_to_see_it(self):
        self.bench("check --level quick --workload histogram --backend scatter -o out", 1,
                   faulty("half-blending"))
        [failed] = [case for case in cases() if case["status"] != "pass"]
        self.assertEqual(failed["id"], CLAIM)
        self.bench(failed["reason"].split("`")[1].removeprefix("gpgpu-bench ") + " -o again", 1,
                   faulty("half-blending"))

    def test_the_failure_is_not_lost_and_its_baseline_goes_out_of_date(self):
        check = "check --level quick --workload histogram --backend scatter"
        Path("skips").write_text("*/textbook/*\n")
        self.bench(f"{check} --skips skips -o out", 1, faulty("half-blending"))
        self.bench(f"{check} --expect-file out/failures.csv -o known", 0, faulty("half-blending"))
        self.refused(f"{check} --resume -o out", "differs from this run in its devices")
        self.bench(f"{check} --expect-file out/failures.csv -o mended", 1)
        self.assertEqual([case["id"] for case in cases("mended") if "gate" in case], [CLAIM])


@needs_gles
class Log(ProgramTest):
    def test_what_the_driver_prints_reaches_the_case_that_caused_it(self):
        for command in ["check -j 1", f"run {BRIEFLY}"]:
            self.bench(f"{command} {THREE} -o out", 0, faulty("chatter"))
            self.assertIn("register allocation failed", cases()[0]["log"])
            self.assertNotIn("log", cases()[2])
            self.assertNotIn("register allocation", self.out + self.err)
