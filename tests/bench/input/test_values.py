"""A file's own values decide the answer, with NumPy as the judge."""

import base64
import io
import re
import shlex
import unittest
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import Image

from support import BRIEFLY, GPU_BACKENDS, ProgramTest, cases, record, rows, statuses

EXAMPLES = Path(__file__).resolve().parents[3] / "examples/data"
UNIX_TIME = 1_700_000_000
needs_gpu = unittest.skipUnless(GPU_BACKENDS, "this build has no GPU backend")


def dumped(name):
    return [np.load(Path("dump", case["id"], name)) for case in cases()]


def with_neighbours(values):
    return np.concatenate([values, np.nextafter(values, -np.inf), np.nextafter(values, np.inf)])


def exact_counts(values, bins, lo, hi):
    width = Fraction(hi) - Fraction(lo)
    found = [(Fraction(v) - Fraction(lo)) * bins // width for v in values.tolist() if lo <= v < hi]
    return np.bincount(found, minlength=bins)


def bilinear(positions, width, height):
    cell, fraction = np.divmod(np.floor(16 * positions), 16)
    grid = np.zeros((height, width))
    for corner in np.ndindex(2, 2):
        x, y = (cell + corner).T
        weights = np.where(corner, fraction, 16 - fraction).prod(axis=1)
        edges = [np.arange(side + 1) - 0.5 for side in (height, width)]
        grid += np.histogram2d(y, x, edges, weights=weights)[0]
    return grid


class ValuesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(1)

    def expect(self, options, expected, everywhere=False):
        backends = "" if everywhere else "--backend cpu"
        self.bench(f"run {options} {backends} --variant tuned {BRIEFLY} --dump dump -o out")
        self.assertEqual(statuses(), ["pass"] * (1 + everywhere * len(GPU_BACKENDS)))
        for output in dumped("output.npy"):
            np.testing.assert_array_equal(output, expected)

    def expect_reproduced(self):
        case, output = cases()[0], dumped("output.npy")[0]
        words = shlex.split(case["reproduce"])
        options = shlex.join(words[words.index("--workload"):])
        self.bench(f"check {options} --dump again -o again")
        self.assertEqual([again["id"] for again in cases("again")], [case["id"]])
        np.testing.assert_array_equal(np.load(Path("again", case["id"], "output.npy")), output)

    def expect_said_everywhere(self, phrase, dropped):
        self.assertIn(phrase, " ".join(self.out.split()))
        for name in ["summary.md", "report.html", "results.csv"]:
            self.assertIn(phrase, Path("out", name).read_text())
        self.assertEqual({row["dropped"] for row in rows()}, {str(dropped)})

    def city(self, count=1000):
        points = self.random.normal([-122.4, 37.8], 0.02, (count, 2))
        np.save("city.npy", points)
        return points


class Histograms(ValuesTest):
    def expect_as_numpy(self, values, bins, everywhere=False):
        np.save("values.npy", values)
        self.expect(f"--workload histogram --input values.npy --bins {bins}",
                    np.histogram(values[np.isfinite(values)], bins)[0], everywhere)

    def test_unix_times(self):
        times = UNIX_TIME + self.random.uniform(0, 600, 5000)
        self.expect_as_numpy(times, 256, everywhere=True)
        self.assertEqual(cases()[0]["parameters"]["range"], [times.min(), times.max()])
        self.assertIn(f"range={times.min()}:{times.max()}/", cases()[0]["id"])
        self.assertIn(f"value − {UNIX_TIME}", Path("out/report.html").read_text())
        np.testing.assert_allclose(dumped("input0.npy")[0], times - times.min(), atol=1e-4)
        self.expect_reproduced()

    def test_unix_milliseconds(self):
        self.expect_as_numpy(1000 * UNIX_TIME + self.random.integers(0, 600_000, 5000), 100)
        self.expect_reproduced()
        self.refused("run --workload scan --input values.npy", "does not fit 32 bits")

    def test_the_last_bin_is_closed_and_the_inner_edges_stay(self):
        self.expect_as_numpy(np.float32([0, .25, .5, .75, 1]), 4, everywhere=True)
        np.testing.assert_array_equal(dumped("output.npy")[0], [1, 1, 1, 2])
        self.expect_reproduced()

    def test_values_on_and_beside_each_edge(self):
        for dtype, lo, hi, bins in [
            ("f4", -0.3, 0.7, 10), ("f4", 1000, 1001, 255), ("f4", -1e30, 1e30, 7),
            ("f8", 0, 1, 10), ("f8", -3.1, 2.7, 65536), ("f8", UNIX_TIME, UNIX_TIME + 0.1, 77),
            ("f8", -1e200, 1e250, 9), ("f8", 1e-200, 3e-200, 9),
        ]:
            with self.subTest(dtype=dtype, lo=lo, hi=hi):
                lo, hi = np.array([lo, hi], dtype)
                edges = np.histogram_bin_edges(np.array([lo, hi]), bins)
                values = with_neighbours(edges).clip(lo, hi)
                self.expect_as_numpy(np.append(values, np.array([np.nan, -np.inf], dtype)), bins)
                self.assertEqual(cases()[0]["dropped"], 2)

    def test_few_distinct_values(self):
        for values in [np.float64([3, 3]), np.float32([0]), np.float32([1e6]),
                       np.float64([UNIX_TIME + 0.1]), np.float32(UNIX_TIME + np.arange(768))]:
            with self.subTest(values=values[:2]):
                self.expect_as_numpy(values, 256)

    def test_a_named_range_is_exact_and_half_open(self):
        for lo, hi, bins in [(0, 1, 10), (-0.3, 0.7, 7), (-1, 2, 3), (1e-300, 2e-300, 5),
                             (UNIX_TIME, UNIX_TIME + 600, 256), (1, 1 + 2**-50, 64)]:
            with self.subTest(lo=lo, hi=hi):
                values = np.append(with_neighbours(np.linspace(lo, hi, bins + 1)), [1e305, -1e305])
                np.save("values.npy", values)
                counts = exact_counts(values, bins, lo, hi)
                self.expect(f"--workload histogram --input values.npy --bins {bins} "
                            f"--range {lo}:{hi}", counts, everywhere=lo == 0)
                self.assertIn(f"range={lo}:{hi}/", cases()[0]["id"])
                self.assertEqual(cases()[0]["dropped"], len(values) - counts.sum())
                self.expect_reproduced()

    def test_where_a_named_range_differs_from_numpy(self):
        values = np.float32([0.7, 1])
        np.save("values.npy", values)
        self.assertEqual(list(np.histogram(values, 10, (0, 1))[0].nonzero()[0]), [7, 9])
        self.expect("--workload histogram --input values.npy --bins 10 --range 0:1", np.eye(10)[6])
        self.expect_said_everywhere("drops 1 of 2 values", 1)

    def test_a_range_that_misses_the_file_is_refused_but_can_be_checked(self):
        np.save("values.npy", np.int32([5, 7]))
        np.save("nan.npy", np.float32([np.nan]))
        for options in ["--workload histogram", ""]:
            self.refused(f"run {options} --input values.npy --range 0:5",
                         "run from 5 to 7; leave --range out")
        self.refused("run --workload histogram --input nan.npy", "none of its values is finite")
        self.bench("check --workload histogram --input values.npy --range 0:5 --backend cpu -o out")
        self.assertEqual([case["dropped"] for case in cases()], [2])

    def test_a_16_bit_png_gives_its_values(self):
        values = self.random.integers(0, 4096, (40, 50), dtype=np.uint16)
        values[0, :2] = 0, 4095
        Image.fromarray(values).save("deep.png")
        self.expect("--workload histogram --input deep.png",
                    np.histogram(values, 256, (0, 4096))[0])
        self.assertEqual((cases()[0]["type"], record()["notes"]), ("u32", []))
        self.expect("--workload histogram --input deep.png --type rgba8",
                    np.bincount(values.ravel() >> 8, minlength=256))
        self.assertIn("high bytes", record()["notes"][0])

    def test_the_example_photograph(self):
        path = EXAMPLES / "astronaut.jpg"
        luma = (np.asarray(Image.open(path)) @ [54, 183, 19] + 128) >> 8
        self.expect(f"--workload histogram --input {shlex.quote(str(path))}",
                    np.histogram(luma, 256, (0, 256))[0])


class Points(ValuesTest):
    def test_points_off_the_grid_are_refused_but_can_be_checked(self):
        points = self.city()
        for options in ["--workload splat", "--op particles", "--extent 0:1,0:1"]:
            self.refused(f"run {options} --input city.npy", "--extent auto")
            self.assertIn(f"x runs from {points[:, 0].min():.13g}", self.err)
        self.bench("check --op nearest --input city.npy --backend cpu -o out")
        self.assertEqual([case["dropped"] for case in cases()], [1000])

    def test_splat_is_left_out_if_it_was_not_named(self):
        self.city()
        self.bench("list --input city.npy")
        self.assertNotIn("splat", self.out)
        self.assertRegex(self.err, "splat was left out.*--extent auto")

    def test_up_to_nine_tenths_off_the_grid_is_counted(self):
        np.save("points.npy", [[1, 2]] + [[-5, 2]] * 9 + [[np.nan, 1]])
        self.expect("--op nearest --grid 2x3 --input points.npy", [[0, 0], [0, 0], [0, 1]])
        self.expect_said_everywhere("9 of 11 points are off the 2x3 grid", 10)
        self.expect_said_everywhere("1 of 11 points are not finite", 10)
        np.save("points.npy", [[1, 2]] + [[-5, 2]] * 10)
        self.refused("run --op nearest --input points.npy", "10 of 11 points")

    def test_auto_gives_numpys_counts(self):
        line = np.stack([np.arange(9.0), np.full(9, 37.8)], axis=1)
        for index, points in enumerate([
            self.city(), np.asfortranarray(self.city()), np.float32(self.city()), line,
            np.float64([[-122.4, 37.8]]), np.vstack([line, [[np.nan, 99], [99, np.inf]]]),
            self.random.integers(-2**31, 2**31, (99, 2), dtype=np.int32),
            2**40 + self.random.integers(0, 50, (99, 2)),
        ]):
            with self.subTest(index=index):
                np.save("points.npy", points)
                x, y = np.float64(points[np.isfinite(points).all(axis=1)]).T
                self.expect("--op nearest --grid 31x17 --input points.npy --extent auto",
                            np.histogram2d(y, x, (17, 31))[0], everywhere=index == 0)
                self.assertEqual(cases()[0]["dropped"], len(points) - len(x))
        self.expect_reproduced()

    def test_auto_keeps_all_of_bilinears_weight(self):
        points = self.city()
        lo, hi = points.min(axis=0), points.max(axis=0)
        for width, height in [(31, 17), (1, 2)]:
            grid = bilinear((points - lo) / (hi - lo) * [width - 1, height - 1], width, height)
            self.assertEqual(grid.sum(), 256 * len(points))
            self.expect(f"--op bilinear --grid {width}x{height} --input city.npy --extent auto",
                        grid)
            self.assertEqual(record()["notes"], [])
        self.assertEqual(cases()[0]["parameters"]["extent"], [lo[0], hi[0], lo[1], hi[1]])

    def test_a_named_extent_on_and_beside_each_edge(self):
        x, y = np.meshgrid(with_neighbours(np.linspace(-122.5, -122.3, 8)),
                           with_neighbours(np.linspace(37.9, 37.7, 6)))
        x, y = x.ravel(), y.ravel()
        np.save("points.npy", np.stack([x, y], axis=1))
        grid = np.histogram2d(-y, x, (5, 7), [(-37.9, -37.7), (-122.5, -122.3)])[0]
        self.expect("--op nearest --grid 7x5 --input points.npy --extent -122.5:-122.3,37.9:37.7",
                    grid)
        self.assertIn("/extent=-122.5:-122.3x37.9:37.7/", cases()[0]["id"])
        outside = len(x) - int(grid.sum())
        self.expect_said_everywhere(f"{outside} of {len(x)} points are outside", outside)
        self.expect_reproduced()

    def test_bilinear_in_a_named_extent(self):
        points = self.city()
        cells = (points - [-122.45, 37.75]) / [-122.35 + 122.45, 37.85 - 37.75] * [8, 6]
        self.expect("--op bilinear --grid 8x6 --input city.npy "
                    "--extent -122.45:-122.35,37.75:37.85", bilinear(cells, 8, 6))
        inside = cells[((cells >= 0) & (cells < [8, 6])).all(axis=1)]
        clipped = (inside >= [7 + 1 / 16, 5 + 1 / 16]).any(axis=1).sum()
        self.expect_said_everywhere(f"{clipped} of 1000 points are in the last row or column",
                                    1000 - len(inside))

    def test_narrowing_keeps_each_sixteenth(self):
        steps = with_neighbours(np.arange(-16, 16 * 9 + 1) / 16)
        points = np.stack([steps, self.random.permutation(steps)], axis=1)
        np.save("points.npy", points)
        self.expect("--op bilinear --grid 9x9 --input points.npy", bilinear(points, 9, 9),
                    everywhere=True)

    @needs_gpu
    def test_particles_start_where_bilinear_puts_them(self):
        self.city()
        self.bench("check --op bilinear,particles --grid 8x8 --input city.npy --extent auto "
                   f"--backend {GPU_BACKENDS[0]} --variant tuned --dump dump -o out")
        self.assertEqual(statuses(), ["pass"] * 2)
        np.testing.assert_array_equal(*dumped("input0.npy"))

    def test_each_extent_is_a_case(self):
        self.city()
        self.bench("list --op nearest --backend cpu --input city.npy --extent auto "
                   "--extent -180:180,-90:90")
        self.assertEqual(re.findall("extent=([^/]*)", self.out), ["auto", "-180:180x-90:90"])

    def test_the_example_points_are_drawn_north_up(self):
        path = EXAMPLES / "borders.npy"
        x, y = np.load(path).T
        grid = np.histogram2d(y, x, (32, 64))[0]
        self.expect(f"--op nearest --grid 64x32 --input {shlex.quote(str(path))} --extent auto",
                    grid)
        png = re.search("image/png;base64,([^']*)", Path("out/report.html").read_text())[1]
        picture = np.asarray(Image.open(io.BytesIO(base64.b64decode(png))))
        np.testing.assert_array_equal(picture > 0, grid[::-1] > 0)


class Conversions(ValuesTest):
    def test_float64_to_integers_is_exact_or_refused(self):
        np.save("values.npy", np.float64([16777217, 2**32 - 1]))
        self.expect("--op copy --type u32 --input values.npy", [16777217, 2**32 - 1])
        self.assertEqual(record()["notes"], [])
        self.refused("run --op copy --type i32 --input values.npy", "index 1 is 4294967295")
        for value in [np.float64(16777216.5), np.float64(1e-60), np.nextafter(np.longdouble(1), 2)]:
            np.save("values.npy", [value])
            self.refused("run --op copy --type u32 --input values.npy", "cannot hold exactly")

    @needs_gpu
    def test_a_kernels_arrays_are_exact(self):
        Path("next.glsl").write_text("void thread(ivec3 p) { o = int(a(p)) + 2; }")
        np.save("a.npy", np.float64([16777217]))
        command = (f"check --kernel next.glsl --input a:u32=a.npy --output o:i32 --expect o=o.npy "
                   f"--backend {GPU_BACKENDS[0]} --variant tuned -o out")
        for expected, status in [(16777219, 0), (16777220, 1)]:
            np.save("o.npy", np.float64([expected]))
            self.bench(command, status)

    def test_ids_of_release_0_1_0_stay_where_its_answer_was_right(self):
        Image.fromarray(np.uint8([[1, 2], [3, 250]])).save("image.png")
        np.save("integers.npy", np.int64([-3, 1, 900]))
        np.save("f32.npy", np.float32([[0.1, 0.35], [0.9, 2]]))
        np.save("f64.npy", np.float64([[0.1, 0.35], [0.9, 2]]))
        for options, ending in [
            ("--op count --input image.png", "rgba8/4/file=a7f977a7a05b"),
            ("--op count --input integers.npy", "i32/3/range=-3:901/file=659c2aa845be"),
            ("--op count --input f32.npy --range -1:1", "f32/4/range=-1:1/file=0938dec04137"),
            ("--op count --input f32.npy",
             "f32/4/range=0.10000000149011612:2.000000238418579/file=0938dec04137"),
            ("--op count --input f64.npy --range -1:1", "f32/4/range=-1:1/file=0938dec04137"),
            ("--op bilinear --input f64.npy", "f32/2/file=0938dec04137"),
            ("--op sum --input f64.npy", "f32/4/file=0938dec04137"),
        ]:
            self.bench(f"list --backend cpu {options}")
            self.assertEqual(self.out.strip().split("/tuned/")[1], ending)
