"""Users' files through every backend, with NumPy as an independent judge of the dumps."""

from pathlib import Path

import numpy as np
from PIL import Image

from support import (BRIEFLY, GPU_BACKENDS, ProgramTest, cases, needs_gles, needs_vulkan, record,
                     statuses)


def luma(path):
    pixels = np.asarray(Image.open(path).convert("RGB"), dtype=np.uint32).reshape(-1, 3)
    return (pixels @ [54, 183, 19] + 128) >> 8


class Input(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(1)

    def expect_everywhere(self, options, expected):
        self.bench(f"run {options} --variant tuned {BRIEFLY} --dump dump -o out")
        self.assertEqual(statuses(), ["pass"] * (len(GPU_BACKENDS) + 1))
        for case in cases():
            for name in ["output.npy", "reference.npy"]:
                np.testing.assert_array_equal(np.load(Path("dump", case["id"], name)), expected)

    def test_images(self):
        picture = Image.fromarray(self.random.integers(0, 256, (23, 37, 3), dtype=np.uint8))
        picture.save("my photo.png")
        picture.save("photo.jpg")
        self.expect_everywhere("--workload histogram --input 'my photo.png'",
                               np.bincount(luma("my photo.png"), minlength=256))
        self.expect_everywhere("--workload reduce --input photo.jpg", [luma("photo.jpg").sum()])

    def test_two_arrays_are_x_and_y(self):
        x, y = self.random.integers(-2**31, 2**31, (2, 1001), dtype=np.int32)
        np.save("x.npy", x)
        np.save("y.npy", y)
        self.expect_everywhere("--workload map --input x.npy --input y.npy", 3 * x + y)
        np.testing.assert_array_equal(np.load(Path("dump", cases()[0]["id"], "input1.npy")), y)

    def test_scan(self):
        values = self.random.integers(0, 2**32, (7, 11), dtype=np.uint32)
        np.save("values.npy", values)
        self.expect_everywhere("--workload scan --input values.npy", values.cumsum(dtype=np.uint32))

    def test_a_histograms_range_fits_the_finite_values(self):
        np.save("values.npy", np.float32([-1, np.nan, 0.5, 2, np.inf, 2.5, 3]))
        self.expect_everywhere("--workload histogram --bins 2 --input values.npy", [2, 3])
        self.assertEqual({case["dropped"] for case in cases()}, {2})

    def test_positions(self):
        positions = self.random.uniform(-1, 6, (500, 2)).astype(np.float32)
        np.save("positions.npy", positions)
        grid, _, _ = np.histogram2d(positions[:, 1], positions[:, 0], [range(4), range(6)])
        self.expect_everywhere("--op nearest --grid 5x3 --input positions.npy", grid)

    def test_ids_follow_the_content_and_not_the_name(self):
        for name, values in [("a", [1, 2]), ("b", [1, 2]), ("c", [2, 1])]:
            np.save(name, np.uint32(values))
        self.bench("list --workload scan --backend cpu --input a.npy --input b.npy --input c.npy")
        self.assertRegex(self.out, r"\A(scan/inclusive/cpu/tuned/u32/2/file=\w{12}\n){2}\Z")

    def test_a_workload_that_cannot_take_the_file_is_left_out_with_a_note(self):
        np.save("values.npy", np.float64([0.1, 0.2, 0.3]))
        self.bench(f"run --backend cpu --input values.npy {BRIEFLY} -o out")
        self.assertEqual(statuses(), ["pass"] * 4)
        notes = " ".join(record()["notes"])
        self.assertIn("splat was left out", notes)
        self.assertIn("float64", notes)

    def test_unsuitable_files_are_refused(self):
        np.save("nan.npy", np.float32([1, 2, np.nan]))
        np.save("signed.npy", np.int32([1, -1]))
        np.save("empty.npy", np.float32([]))
        Path("text.png").write_text("not a picture")
        for options, phrase in [
            ("--workload reduce --input nan.npy", "nan.npy: index 2 is nan"),
            ("--workload splat --input nan.npy", "shape (n, 2)"),
            ("--workload scan --type u32 --input signed.npy", "index 1 is -1"),
            ("--workload histogram --type rgba8 --input signed.npy", "rgba8 takes an image"),
            ("--workload map --input signed.npy --input nan.npy", "as many of each"),
            ("--input empty.npy", "empty.npy"),
            ("--input text.png", "text.png"),
        ]:
            self.refused(f"run {options}", phrase)

    @needs_gles
    @needs_vulkan
    def test_a_dump_has_the_shaders_and_the_passes(self):
        self.bench("check --workload histogram --type u32 --variant textbook --size 9 "
                   "--backend scatter,vulkan --disable all --dump dump -j 1 -o out")
        scatter, vulkan = (Path("dump", case["id"]) for case in cases())
        self.assertRegex((scatter / "passes.txt").read_text(), r"(?s)R(GBA)?8.*FUNC_ADD")
        for stage in ["vert", "frag"]:
            self.assertRegex((scatter / f"step2.{stage}").read_text(), "^#version 300 es")
        self.assertEqual((vulkan / "step2.spv").read_bytes()[:4], b"\x03\x02\x23\x07")
        self.assertIn("atomicAdd", (vulkan / "step2.comp").read_text())
