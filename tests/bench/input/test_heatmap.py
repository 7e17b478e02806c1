"""Heat maps of users' points, with the definition written out in NumPy as the judge."""

import base64
import io
import re
from pathlib import Path

import numpy as np
from PIL import Image

from support import BRIEFLY, GPU_BACKENDS, ProgramTest, cases, rows

WIDTH, HEIGHT = 37, 22


def heat(points, radius):
    x, y, weights = points[np.isfinite(points).all(axis=1)].T
    on_grid = (0 <= x) & (x < WIDTH) & (0 <= y) & (y < HEIGHT)

    def g(coordinates, side):
        d = np.arange(side) - np.floor(coordinates[on_grid, None])
        return (abs(d) <= radius) * np.exp(-d**2 / (2 * (radius / 3 or 1)**2))

    return g(y, HEIGHT).T @ (weights[on_grid, None] * g(x, WIDTH))


class Heatmap(ProgramTest):
    def setUp(self):
        super().setUp()
        self.points = np.random.default_rng(1).uniform([-2, -2, -1], [WIDTH + 2, HEIGHT + 2, 3], (900, 3))

    def outputs(self, points, options):
        np.save("points.npy", points)
        self.bench(f"run --op heatmap --input points.npy --grid {WIDTH}x{HEIGHT} {options} {BRIEFLY} "
                   "--dump dump -o out")
        self.assertEqual({case["status"] for case in cases()}, {"pass"})
        return [np.load(Path("dump", case["id"], "output.npy")) for case in cases()]

    def expect_close(self, points, radius, options=""):
        magnitudes = np.column_stack([points[:, :2], abs(points[:, 2])])
        for output in self.outputs(points, f"--radius {radius} {options}"):
            self.assertEqual(output.dtype, np.float32)
            np.testing.assert_allclose(output, heat(points, radius), rtol=0,
                                       atol=2**-12 * heat(magnitudes, radius).max())

    def test_every_backend_spreads_signed_weights_and_counts_what_it_drops(self):
        self.points[:3] = [[5, 5, np.nan], [np.inf, 5, 1], [-0.5, 5, 1e30]]
        self.expect_close(self.points, 6)
        self.assertEqual(len(cases()), 1 + 2 * len(GPU_BACKENDS))
        x, y, _ = self.points[2:].T
        off_grid = np.sum((x < 0) | (x >= WIDTH) | (y < 0) | (y >= HEIGHT))
        self.assertEqual({row["dropped"] for row in rows()}, {str(2 + off_grid)})

    def test_a_crowd_of_light_points_counts_beside_a_heavy_one(self):
        # Each is under half of the fixed-point unit, and together they are over the tolerance.
        points = np.tile([3.5, 3.5, 0.99 * 2**-30], (2**18 + 2**14, 1))
        points[0, 2] = 1
        for output in self.outputs(points, "--radius 0 --variant tuned"):
            self.assertAlmostEqual(output[3, 3], points[:, 2].sum(), delta=2**-12)

    def test_points_without_weights_are_counted_exactly(self):
        positions = self.points[:, :2]
        counts, _, _ = np.histogram2d(*positions.T[::-1], (HEIGHT, WIDTH))
        for output in self.outputs(positions, "--radius 0 --extent auto --variant tuned"):
            np.testing.assert_array_equal(output, counts)

    def test_the_report_shows_the_picture(self):
        self.expect_close(np.array([[30, 4, 0.25], [5, 15, -0.125]]), 8, "--backend cpu")
        page = Path("out/report.html").read_text()
        (png,) = re.findall(r"class='cells'[^>]*base64,([^']+)'", page)
        lightness = np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("L"))
        self.assertEqual(np.unravel_index(lightness.argmax(), lightness.shape), (4, 30))
        self.assertIn("blue below. Black is 0 and the palest is about 0.25,", page)

    def test_a_radius_names_the_op_and_has_limits(self):
        self.bench("list --radius 0,8,64 --size 9 --backend cpu")
        self.assertEqual(self.out.split(), [f"splat/heatmap/cpu/tuned/f32/9{end}"
                                            for end in ("/radius=0", "", "/radius=64")])
        self.refused("list --radius 65", "0 to 64")
        self.refused("list --op nearest --radius 3", "heatmap")

    def test_weights_that_f32_cells_cannot_hold_are_refused(self):
        for weights, phrase in [([1, 1e300], "scale them down"), ([0, 1e-300], "scale them up")]:
            np.save("points.npy", np.column_stack([[1, 2], [1, 2], weights]))
            self.refused("run --op heatmap --input points.npy", phrase)
        self.refused("run --op nearest --input points.npy", "shape (n, 2)")
        np.save("points.npy", np.ones((5, 4)))
        self.refused("run --op heatmap --input points.npy", "(n, 3)")
