"""Exports the vulkan backend to C, and builds and runs the programs as a user would."""

import os
import re
import subprocess

from exports import OTHERS, WORKLOADS, BuiltTest

NO_DISPATCHES = {"LD_PRELOAD": os.environ["NO_DISPATCHES"]}
VALIDATION = {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG": "layer",
              "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"}
SCAN = "--workload scan --backend vulkan --size 5003"

# Each has a word of its kernel.c that shows the way that it takes.
WAYS = {
    "indirect": ("--op compact --size 50003 --variant indirect", "gpu_dispatch_indirect"),
    "staged": ("--op compact --size 50003 --variant readback --limits minimum", ".staging = true"),
    "pieces": ("--op copy --type u32 --size 8388611 --limits minimum", ".staging = true"),
    "views": ("--workload histogram --variant serial --bins 5000 --size 5003", "STORAGE_TEXEL_BUFFER"),
    "table": (OTHERS["table"], "gpu_write_file"),
    "steps": (OTHERS["steps"], "for (long"),
    "passes": (OTHERS["passes"], "gpu_submit"),
    "outputs": (OTHERS["outputs"], "words += "),
}


class Programs(BuiltTest):
    def assert_valid(self, folder):
        said = self.example(folder, env=VALIDATION)
        self.assertNotIn("Validation Error", said)
        if not re.search("Insert instance layer .*validation", said):
            self.skipTest("Vulkan's validation layer is not installed")

    def test_every_workload(self):
        for workload, selection in WORKLOADS.items():
            with self.subTest(workload):
                folder = self.build(f"{selection} --backend vulkan", workload)
                second = self.second_input(selection, "vulkan")
                self.assertNotEqual((folder / "data/result.bin").read_bytes(), (second / "result.bin").read_bytes())
                self.example(folder, second)
                self.assertIn("fail: result[", self.example(folder, status=1, env=NO_DISPATCHES))
                self.assert_valid(folder)

    def test_other_ops_and_kernels(self):
        for name, (selection, word) in WAYS.items():
            with self.subTest(name):
                folder = self.build(re.sub(r"--backend \w+", "", selection) + " --backend vulkan", name)
                self.assertIn(word, (folder / "kernel.c").read_text())
                self.example(folder, status=1, env=NO_DISPATCHES)
                self.assert_valid(folder)

    def test_a_count_from_the_data_is_not_fixed_at_export(self):
        selection = "--op compact --size 50003 --variant readback"
        folder = self.build(f"{selection} --backend vulkan --dist constant", "compact")
        self.example(folder, self.second_input("--op compact --size 50003", "vulkan"))

    def test_checks_the_device_and_its_files(self):
        folder = self.build(SCAN, "scan")
        needed = subprocess.check_output(["readelf", "-d", folder / "example"], text=True)
        self.assertLessEqual(set(re.findall(r"\[(lib\w+)", needed)), {"libvulkan", "libm", "libc"})
        for shader in folder.glob("shaders/*.spv"):
            shader.unlink()
        self.assertRegex(self.example(folder, status=1), r"cannot read .*\.spv")
        code = folder / "kernel.c"
        code.write_text(re.sub(r"\.invocations = \d+", ".invocations = 99999", code.read_text()))
        subprocess.run(["make", "-sB", "-C", folder, "CFLAGS="], check=True)
        self.assertRegex(self.example(folder, status=1), r"maxComputeWorkGroupInvocations is \d+, .* needs 99999")

    def test_passes_name_the_bindings_and_constants_of_the_shader(self):
        folder = self.export(SCAN, "c", "scan")
        passes = (folder / "passes.txt").read_text()
        [shader] = [path.read_text() for path in folder.glob("shaders/*.comp")]
        self.assertEqual(re.findall(r"binding (\d+):", passes), re.findall(r"binding = (\d+)", shader))
        self.assertIn(f"Constants {{ uint {', '.join(re.findall(r'uint (.+) =', passes))}; }}", shader)
