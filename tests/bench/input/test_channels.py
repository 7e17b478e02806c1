"""Colour histograms of users' pictures, with NumPy as the judge."""

import re
from pathlib import Path

import numpy as np
from PIL import Image

from support import BRIEFLY, GPU_BACKENDS, ProgramTest, cases, needs_gles, rows

PHOTO = Path(__file__).resolve().parents[3] / "examples/data/astronaut.jpg"


def channel_counts(pixels, bins=256, lo=0, hi=256):
    colours = pixels[..., :3].reshape(-1, 3).astype(int)
    planes = [*colours.T, (colours @ [54, 183, 19] + 128) >> 8]
    return [np.bincount((plane[(lo <= plane) & (plane < hi)] - lo) * bins // (hi - lo), minlength=bins)
            for plane in planes]


class Channels(ProgramTest):
    def setUp(self):
        super().setUp()
        self.pixels = np.asarray(Image.open(PHOTO))[::7, ::5]
        Image.fromarray(self.pixels).save("photo.png")

    def expect(self, options, expected):
        self.bench(f"run --op channels {options} --variant tuned {BRIEFLY} --dump dump -o out")
        for case in cases():
            output = np.load(Path("dump", case["id"], "output.npy"))
            self.assertEqual(output.dtype, np.uint32)
            np.testing.assert_array_equal(output, expected)

    def test_every_backend_counts_a_picture_and_the_report_draws_four_curves(self):
        self.expect("--input photo.png", channel_counts(self.pixels))
        self.assertEqual(len(cases()), 1 + len(GPU_BACKENDS))
        page = Path("out/report.html").read_text()
        self.assertEqual(re.findall(r"<g class='(\w+) channel'>", page), ["red", "green", "blue", "luma"])
        self.assertIn(f"runs off the scale, up to {np.max(channel_counts(self.pixels)):,}.", page)

    def test_an_array_of_rgb_drops_each_value_by_itself(self):
        np.save("frame.npy", self.pixels)
        expected = channel_counts(self.pixels, 7, 16, 236)
        self.expect("--input frame.npy --bins 7 --range 16:236 --backend cpu", expected)
        values = 4 * self.pixels[..., 0].size
        dropped = values - np.sum(expected)
        self.assertIn(f"drops {dropped} of {values} values", " ".join(self.out.split()))
        self.assertEqual(rows()[0]["dropped"], str(dropped))

    def test_it_runs_as_frames(self):
        self.bench(f"run --op channels --fps 1000 --size 64x48 {BRIEFLY} -o out")
        self.assertEqual({(case["op"], case["frames"]["fps"]) for case in cases()}, {("channels", 1000)})

    @needs_gles
    def test_draws_read_pixels_from_an_rgba8_texture(self):
        self.bench("check --op count,channels --input photo.png --backend feedback "
                   "--variant deep,sorted --dump dump -o out")
        self.assertEqual(len(cases()), 4)
        for case in cases():
            folder = Path("dump", case["id"])
            self.assertRegex((folder / "passes.txt").read_text(), r"pixels_texture: .* of RGBA8,")
            self.assertNotIn("values_in0", (folder / "step1.vert").read_text())

    def test_what_is_no_picture_is_refused(self):
        np.save("values.npy", np.arange(10.0))
        self.refused("run --op channels --input values.npy", "last axis of 3 or 4")
