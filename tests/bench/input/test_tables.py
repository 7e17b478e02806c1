"""Tables through the real program, with NumPy as the judge."""

from pathlib import Path

import numpy as np

from support import BRIEFLY, GPU_BACKENDS, cases, record, statuses
from test_values import EXAMPLES, UNIX_TIME, ValuesTest, dumped, needs_gpu


def save(path, **columns):
    rows = zip(*columns.values())
    Path(path).write_text("".join(",".join(map(str, row)) + "\n" for row in [columns, *rows]))


class Tables(ValuesTest):
    def listed(self, options):
        self.bench(f"list --backend cpu {options}")
        return self.out.split()

    def test_each_workload_takes_its_columns_on_every_backend(self):
        a, b = self.random.integers(0, 8, (2, 300))
        save("t.csv", name=["x"] * 300, A=a, B=b)
        for options, expected in [
            ("--workload map --columns a", 4 * a),
            ("--workload map --columns b,a", 3 * b + a),
            ("--workload reduce --columns 3", [b.sum()]),
            ("--workload scan --columns a", a.cumsum()),
            ("--workload histogram --bins 8 --columns b", np.bincount(b)),
            ("--op nearest --grid 8x8", np.histogram2d(b, a, [range(9)] * 2)[0]),
        ]:
            with self.subTest(options):
                self.expect(f"{options} --input t.csv", expected, everywhere=True)
                self.expect_reproduced()

    def test_a_table_is_the_same_input_as_the_array_of_its_doubles(self):
        times = UNIX_TIME + self.random.uniform(0, 600, 1000)
        points = self.city()
        np.save("times.npy", times)
        save("t.csv", time=times, lon=points[:, 0], lat=points[:, 1])
        for options, array, columns in [("--workload reduce,histogram", "times", "time"),
                                        ("--workload splat --extent auto", "city", "lon,lat")]:
            self.assertEqual(self.listed(f"{options} --input t.csv --columns {columns}"),
                             self.listed(f"{options} --input {array}.npy"))
        self.expect("--workload histogram --input t.csv --columns time", np.histogram(times, 256)[0])
        self.refused("run --workload splat --input t.csv --columns lon,lat", "--extent auto")

    def test_whole_numbers_are_integers_while_32_bits_hold_them(self):
        for values, kind in [(["1.0", "-2"], "i32"), ([1, 2**32 - 1], "u32"), ([1, 2**32], "f32"),
                             ([1, 0.5], "f32")]:
            save("t.csv", v=values)
            self.assertIn(f"/{kind}/2/", self.listed("--workload reduce --input t.csv")[0])

    def test_dropped_rows_are_counted_in_every_output(self):
        save("t.csv", x=[1, "", 3, 4, 50], y=[5, 6, "", 8, 1], unused=[""] * 5)
        self.expect("--workload map --input t.csv --columns x,y", [8, 20, 151])
        self.expect_said_everywhere("2 of 5 rows have an empty cell", 2)
        self.expect("--workload histogram --bins 1 --range 0:9 --input t.csv --columns x", [3])
        self.expect_said_everywhere("1 of 5 rows have an empty cell", 2)
        self.refused("run --workload map --input t.csv --columns x --input t.csv --columns y",
                     "line 3, column 1 is empty")

    def test_other_columns_are_another_input(self):
        save("t.csv", **{"a": [1, 2], "b 'c'": [3, 4]})
        run = f"run --workload scan --backend cpu {BRIEFLY} --input t.csv --dump dump -o out"
        self.bench(f"{run} --columns a")
        self.bench(f"{run} --columns 1 --columns \"b 'c'\" --resume")
        self.assertIn("1 cases are done, and 1 are left", self.err)
        self.assertEqual([output.tolist() for output in dumped("output.npy")], [[1, 3], [3, 7]])
        self.assertEqual([case["parameters"]["columns"] for case in cases()], [["a"], ["b 'c'"]])
        self.expect("--workload scan --input t.csv --columns \"B 'c'\"", [3, 7])
        self.expect_reproduced()

    def test_a_third_column_is_a_heat_maps_weight(self):
        save("t.csv", lon=[0.5, 1.5, 1.25], lat=[0.5, 0.5, 0.75], weight=[2, 3, 4])
        self.expect("--op heatmap --radius 0 --grid 2x1 --input t.csv", [[2, 7]], everywhere=True)
        self.expect("--op heatmap --radius 0 --grid 2x1 --input t.csv --columns 1,2", [[1, 2]])
        self.assertEqual(self.listed("--input t.csv --columns lon,lat,weight"),
                         self.listed("--op heatmap --input t.csv"))

    def test_a_table_of_weighted_points_needs_no_option(self):
        save("t.csv", weight=[2, 3, 4], lat=[0.5, 0.5, 0.75], lon=[0.5, 1.5, 1.25])
        self.expect("--op heatmap --radius 0 --grid 2x1 --input t.csv", [[2, 7]])
        heat_map = self.listed("--op heatmap --input t.csv --columns lon,lat,weight")
        for options in ["", "--workload splat"]:
            self.assertEqual(self.listed(f"{options} --input t.csv"), heat_map)
        save("t.csv", id=[2, 3, 4], lat=[0.5, 0.5, 0.75], lon=[0.5, 1.5, 1.25])
        self.assertEqual(self.listed("--workload splat --input t.csv"),
                         self.listed("--workload splat --input t.csv --columns lon,lat"))

    def test_a_blank_line_is_refused_only_where_it_would_shift_values(self):
        Path("gap.csv").write_text("w\n1\n\n2\n3\n")
        save("t.csv", v=[1, 2, 3])
        Path("k.glsl").write_text("void thread(ivec3 p) { o = w(p); }")
        self.expect("--workload scan --input gap.csv", [1, 3, 6])
        for options in ["--workload map --input t.csv --input gap.csv",
                        "--kernel k.glsl --output o:i32 --input w=gap.csv"]:
            self.refused(f"run {options}", "gap.csv: line 3 is blank")

    def test_frames_name_no_workload_for_the_user(self):
        save("t.csv", v=[1, 2, 3])
        for options, workloads in [("", {"histogram", "splat"}), ("--op channels", {"histogram"}),
                                   ("--input t.csv", {"histogram"})]:
            self.assertEqual({case.split("/")[0] for case in self.listed(f"--fps 30 {options}")},
                             workloads)
            self.assertNotIn("--workload", self.err)

    def test_life_takes_a_table_as_its_grid(self):
        Path("t.csv").write_text("0,0,0,0\n1,1,1,0\n0,0,0,0\n")
        self.expect("--op life --input t.csv", [[0, 1, 0, 0]] * 3)

    @needs_gpu
    def test_a_kernel_takes_columns_by_the_names_of_its_arrays(self):
        save("t.csv", name=["a", "b"], x=[3, 5], y=[4, 12], w=[0.5, 2], r=[2.5, 26], gap=[1, ""])
        Path("k.glsl").write_text("void thread(ivec3 p) { o = length(at(p)) * w(p); }")
        kernel = (f"--backend {GPU_BACKENDS[-1]} --variant tuned --kernel k.glsl --output o:f32 "
                  "--input at:f32x2=t.csv --input w=t.csv --expect o=t.csv --columns at=x,y "
                  "--columns o=r")
        self.bench(f"check {kernel} --columns w=4 -o out")
        self.assertEqual(statuses(), ["pass"])
        self.bench(cases()[0]["reproduce"].partition("gpgpu-bench ")[2] + " -o again")
        self.assertEqual([case["id"] for case in cases("again")], [cases()[0]["id"]])
        self.bench(f"check {kernel} --columns r -o out", 1)
        self.refused(f"check {kernel} --columns w=gap", "line 3, column 6 is empty")
        self.refused(f"check {kernel} --columns w --columns v=x", "--columns v=x is for none")

    def test_columns_that_suit_no_case_are_refused(self):
        save("t.csv", a=[1], b=[2], c=[3])
        np.save("a.npy", [1])
        for options, phrase in [
            ("--columns a", "--columns applies to none"),
            ("--input a.npy --columns 1", "--columns applies to none"),
            ("--workload scan --input t.csv --columns a,b", "scan takes 1 column"),
            ("--op nearest --input t.csv", "1 (a), 2 (b), 3 (c); choose with --columns"),
            ("--input t.csv --input t.csv --columns a --columns b --columns c", "one for each"),
        ]:
            self.refused(f"run {options}", phrase)
        self.bench(f"run --backend cpu --input t.csv --columns a {BRIEFLY} -o out")
        self.assertIn("splat was left out", " ".join(record()["notes"]))

    def test_the_example(self):
        self.bench(f"check --workload splat --backend cpu --input {EXAMPLES}/countries.csv "
                   "--columns lon,lat --extent auto -o out")
        self.assertEqual({(case["n"], case["status"]) for case in cases()}, {(177, "pass")})
