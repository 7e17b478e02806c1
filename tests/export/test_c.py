"""Exports to C, and builds and runs the programs as a user would."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np

from exports import DRAWING_BACKENDS, OTHERS, WORKLOADS, BuiltTest
from support import faulty

NO_DRAWS = {"LD_PRELOAD": os.environ["NO_DRAWS"]}
SCAN = "--workload scan --backend fragment --size 100"


class Programs(BuiltTest):
    def test_every_workload_on_every_backend(self):
        for workload, selection in WORKLOADS.items():
            second = self.second_input(selection)
            for backend in [*DRAWING_BACKENDS, "gles-compute"]:
                with self.subTest(workload=workload, backend=backend):
                    folder = self.build(f"{selection} --backend {backend}", f"{workload}-{backend}")
                    self.assertNotEqual((folder / "data/result.bin").read_bytes(), (second / "result.bin").read_bytes())
                    self.example(folder)
                    self.example(folder, second)
                    self.assertIn("fail: result[", self.example(folder, status=1, env=NO_DRAWS))

    def test_other_ops_and_kernels(self):
        for name, selection in OTHERS.items():
            with self.subTest(name):
                folder = self.build(selection, name)
                self.example(folder)
                self.example(folder, status=1, env=NO_DRAWS)
        steps = Path("steps/kernel.c").read_text()
        self.assertRegex(steps, r"for \(long \w = 0; \w < 1[45]; ")
        self.assertLess(steps.count("gpu_capture_points"), 6)

    def test_steps_whose_numbers_double_become_a_loop(self):
        folder = self.build("--workload scan --backend fragment --variant textbook --size 5003", "doubles")
        self.example(folder)
        self.assertRegex((folder / "kernel.c").read_text(), r"gpu_set_uint\(.*, \d+ << 2 \* i\);")

    def test_a_count_from_the_data_is_not_fixed_at_export(self):
        selection = "--op compact --size 50003"
        second = self.second_input(selection)
        for variant in "indirect", "readback":
            with self.subTest(variant):
                folder = self.build(f"{selection} --backend gles-compute --variant {variant} --dist constant", variant)
                self.example(folder, second)

    def test_a_kernel_outlives_the_one_that_made_its_context(self):
        folder = self.build(SCAN, "scan")
        example = folder / "example.c"
        text, count = re.subn(r"Kernel \*kernel = kernel_create\(home\);",
                              r"Kernel *old = kernel_create(home); \g<0> kernel_destroy(old);",
                              example.read_text())
        self.assertEqual(count, 1)
        example.write_text(text)
        subprocess.run(["make", "-B", "-C", folder], check=True, capture_output=True)
        self.example(folder)

    def test_a_tuning_that_is_not_for_the_exported_plan_is_refused(self):
        tuning = Path(__file__).parents[1] / "compatibility/format-1/tuning.json"
        self.refused(f"export --op sum --backend fragment --size 64K --tuning {tuning} --to c -o sum",
                     "--variant deep")
        self.assertFalse(Path("sum").exists())

    def test_takes_arrays_from_numpy(self):
        folder = self.build(SCAN, "scan")
        values = np.arange(100, dtype=np.uint32) ** 3
        values.tofile("values.bin")
        values.cumsum(dtype=np.uint32).tofile("result.bin")
        self.example(folder, ".")
        values.tofile("result.bin")
        self.assertIn("result[2] is 9, and should be 8", self.example(folder, ".", status=1))
        values[1:].tofile("values.bin")
        self.assertIn("400 bytes", self.example(folder, ".", status=1))

    def test_checks_the_device_at_its_start(self):
        folder = self.build("--workload histogram --backend scatter --size 5003", "blends")
        self.assertIn("EXT_float_blend", (folder / "README.md").read_text())
        said = self.example(folder, status=1, env={"MESA_EXTENSION_OVERRIDE": "-GL_EXT_float_blend"})
        self.assertIn("lacks the extension EXT_float_blend", said)


class Command(BuiltTest):
    def test_plans_for_hardware_on_a_software_driver(self):
        folder = self.export(SCAN, "c", "scan")
        self.assertIn("basic hardware device", self.out)
        self.assertIn("basic hardware device", (folder / "README.md").read_text())
        shaders = "".join(path.read_text() for path in folder.glob("shaders/*"))
        self.assertIn("texelFetch", shaders)
        self.assertNotIn("_step", (folder / "kernel.c").read_text())

    def test_passes_name_only_what_the_shaders_have(self):
        folder = self.export(SCAN, "c", "scan")
        shaders = "".join(path.read_text() for path in folder.glob("shaders/*"))
        passes = (folder / "passes.txt").read_text()
        names = re.findall(r"(?:uniform \w+|sampler) (\w+) =", passes)
        self.assertGreater(len(set(names)), 3)
        for name in names:
            self.assertRegex(shaders, rf"\b{name}\b")
        self.assertEqual(passes.count("viewport"), passes.count("TRIANGLES"))

    def test_says_what_to_add(self):
        for selection, phrase in [
                ("--to c -o out", "--backend, --size and --workload"),
                ("--workload scan --size 5 --to c -o out", "one value for --backend"),
                (f"{SCAN} --seed 1,2 --variant textbook,tuned --to c -o out", "--seed and --variant"),
                (f"{SCAN} -o out", "--to c or --to web"),
                (f"{SCAN} --to rust -o out", "rust"),
                (f"{SCAN} --to c", "-o"),
                ("--workload scan --backend cpu --size 5 --to c -o out", "GPU backend"),
                ("--workload scan --backend gles-compute --size 5 --to web -o out", "--to c")]:
            with self.subTest(selection):
                self.refused(f"export {selection}", phrase)
                self.assertFalse(Path("out").exists())

    def test_overwrites_nothing(self):
        Path("mine").mkdir()
        Path("mine/Makefile").write_text("mine")
        self.refused(f"export {SCAN} --to c -o mine", "new or empty")
        self.assertEqual([path.read_text() for path in Path("mine").iterdir()], ["mine"])

    def test_a_case_that_fails_is_not_exported(self):
        self.refused("export --op copy --type u32 --backend fragment --variant textbook --size 3 --dist constant "
                     "--to c -o out", "was not exported", status=1, env=faulty("wrong"))
        self.assertFalse(Path("out").exists())

    def test_names_of_files_stay_text(self):
        name = '9 $(x) `y` "*@TITLE@<b>\\.glsl'
        Path("two.glsl").rename(name)
        folder = self.build(OTHERS["outputs"].replace("two.glsl", f"'{name}'"), "named")
        self.example(folder)
        self.assertIn(f"'{name}'", (folder / "README.md").read_text())
        for path in folder.glob("shaders/*"):
            self.assertRegex(path.name, r"^\w+\.(vert|frag)$")
