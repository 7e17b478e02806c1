import json
import os
import re
from pathlib import Path

from support import (BRIEFLY, GPU_BACKENDS, NO_GLES, NO_VULKAN, ProgramTest, needs_gles,
                     needs_vulkan, record, statuses)


class Usage(ProgramTest):
    def test_every_command_has_help_with_examples(self):
        self.bench("--help")
        commands = re.findall(r"^  (\w+) ", self.out, re.M)
        self.assertLessEqual({"run", "check", "tune", "list", "devices", "report"}, set(commands))
        for command in commands:
            self.bench(f"{command} --help")
            self.assertIn(f"\n  gpgpu-bench {command}", self.out.partition("Example")[2])

    def test_help_gives_the_output_early_under_headings_of_our_own_and_names_every_op(self):
        for command in "run", "check", "tune", "report", "ab", "compare", "history":
            self.bench(f"{command} --help")
            self.assertIn("-o,", re.findall(r"^  (-\S+)", self.out, re.M)[:10], command)
            self.assertNotIn("Application Options", self.out)
        self.bench("run --help")
        self.assertIn("stencil", self.out)

    def test_mistakes_exit_with_2_and_leave_no_results(self):
        for arguments, phrase in [
            ("", "Usage:"),
            ("bench", "choose from run, check"),
            ("run --fast", "see `gpgpu-bench run --help`"),
            ("run scan", "unexpected argument 'scan'"),
            ("run --workload sort", "choose from map, reduce"),
            ("run --size 0", "outside the limits"),
            ("run --timeout 0", "--timeout takes a number"),
            ("run --input absent.npy", "absent.npy"),
            ("run --resume", "--resume needs -o"),
            ("run --tuning absent.json", "absent.json"),
            ("run --device abacus", "unknown device 'abacus'"),
            ("check --level fast", "choose from default, quick, full"),
            ("check --limits none", "choose from native, minimum"),
            ("check --disable EXT_magic", "EXT_float_blend"),
            ("check --jobs 0", "--jobs takes a whole number"),
            ("check --expect-file absent.csv", "absent.csv"),
            ("check --require-driver (", "--require-driver"),
            ("tune -o .", "is a folder"),
        ]:
            with self.subTest(arguments):
                self.refused(arguments, phrase)
                self.assertEqual(list(Path().glob("results/*")), [])

    def test_an_unwritable_folder_is_refused_before_any_device_is_opened(self):
        Path("file").touch()
        for options in ["run -o file/out", "run -o out --dump file", "check -o file",
                        "tune -o file/tuning.json"]:
            self.refused(options, "cannot write in the folder file", env=NO_GLES | NO_VULKAN)

    def test_a_run_writes_a_new_folder_unless_one_is_named(self):
        small = f"run --workload map --backend cpu {BRIEFLY}"
        for n in (1, 2, 3):
            self.bench(f"{small} --size {n}")
            self.assertTrue(Path(self.out.rpartition("Report: ")[2].strip()).is_file())
        self.assertCountEqual([record(folder)["cases"][0]["n"]
                               for folder in Path("results").iterdir()], [1, 2, 3])
        for n in (4, 5):
            self.bench(f"{small} --size {n} -o out")
        self.assertEqual([case["n"] for case in record()["cases"]], [5])
        self.assertLessEqual({"results.json", "results.csv", "report.html"}, set(os.listdir("out")))

    def test_list_needs_no_device(self):
        self.bench("list --level quick")
        listed = self.out
        self.bench("list --level quick", env=NO_GLES | NO_VULKAN)
        self.assertEqual(self.out, listed)
        backends = {line.split("/")[2] for line in listed.split()}
        self.assertLessEqual({*GPU_BACKENDS, "cpu"}, backends)
        self.refused("list --filter nothing", "no case matches", 3)


@needs_gles
@needs_vulkan
class Devices(ProgramTest):
    def test_both_apis_have_a_default(self):
        self.bench("devices")
        self.assertRegex(self.out, r"gles .*\[default\]")
        self.assertRegex(self.out, r"vulkan .*\[default\]")

    def test_json_has_capabilities_and_says_what_is_missing(self):
        self.bench("devices --json", 0, NO_VULKAN)
        found = json.loads(self.out)
        [device] = found["devices"]
        self.assertGreaterEqual(device["capabilities"]["MAX_TEXTURE_SIZE"], 2048)
        self.assertEqual(list(found["missing"]), ["vulkan"])
        self.assertIn("mesa-vulkan-drivers", found["missing"]["vulkan"])
        self.bench("devices --json", 3, NO_GLES | NO_VULKAN)
        self.assertEqual(json.loads(self.out)["devices"], [])

    def test_a_missing_driver_names_its_package(self):
        self.bench("devices", 3, NO_GLES | NO_VULKAN)
        self.assertIn("libegl-mesa0", self.out)
        self.refused("run --backend vulkan", "mesa-vulkan-drivers", 3, NO_VULKAN)
        self.refused("check --backend scatter,vulkan", "libegl-mesa0", 3, NO_GLES)
        self.refused("run", "there is no device", 3, NO_GLES | NO_VULKAN)

    def test_run_goes_on_without_one_api_but_check_fails(self):
        one = "--workload map --op axpy --type f32 --variant textbook --size 5 -o out"
        self.bench(f"run {one} {BRIEFLY}", 0, NO_GLES)
        self.assertEqual(statuses(), ["unsupported"] * 3 + ["pass"])
        self.assertIn("libegl-mesa0", self.out)
        self.bench(f"check {one}", 1, NO_GLES)
        self.assertIn("libegl-mesa0", self.out)
        self.bench(f"check {one} --backend vulkan", 0, NO_GLES)
