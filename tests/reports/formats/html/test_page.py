"""The page of a run or a check: its numbers, its charts and its layout."""

import itertools
import re

from pages import (DESK, PHONE, PageTest, boxes, choose, click, each, find, samples, search,
                   shown_rows)
from records import case as made_up_case, write
from selenium.webdriver.common.keys import Keys

MILLISECONDS = {"µs": 1e-3, "ms": 1, "s": 1e3}
TIME = r"([\d.]+) (µs|ms|s)\b"


class Page(PageTest):
    def assert_rounds_to(self, shown, exact):
        """Within half a unit of the third significant digit."""
        self.assertAlmostEqual(float(shown), float(exact), delta=float(exact) * 0.00501)

    def assert_times(self, text, case, columns):
        times = re.findall(TIME, text)
        self.assertEqual(len(times), len(columns), text)
        for (number, unit), column in zip(times, columns):
            self.assert_rounds_to(float(number) * MILLISECONDS[unit], self.cases[case][column])

    def test_table_equals_the_csv_with_scripts_off(self):
        self.open("sweep", scripts=False)
        rows = shown_rows()
        self.assertCountEqual([row["id"] for row in rows], self.cases)
        for row in rows:
            case = self.cases[row.pop("id")]
            dagger = " †" if case["launch_bound"] == "true" else ""
            self.assertEqual(row.pop("status"), case["status"] + dagger)
            for column, shown in row.items():
                if case[column]:
                    self.assert_rounds_to(shown, case[column])
                else:
                    self.assertEqual(shown, "")
        self.assertTrue(find("#throughput .line").is_displayed())
        self.assertFalse(any(each("button, select, .legend input", "e.checkVisibility()")))

    def test_cards_and_charts_equal_the_csv(self):
        self.open("sweep")
        cells = each(".resident .times a", "[decodeURIComponent(e.hash), e.textContent]")
        self.assertEqual(len(cells), 5 * 5 * 7 + 1)
        for link, text in cells:
            case = link.removeprefix("#case-")
            self.assert_times(text, case, ["dispatch_ms"] if self.cases[case]["dispatch_ms"] else [])
        tips = [tip.split("\n", 1) for tip in each("#throughput .point", "e.dataset.tip")]
        self.assertCountEqual([case for case, _ in tips],
                              [name for name, case in self.cases.items() if case["dispatch_ms"]])
        for case, text in tips:
            self.assert_times(text, case, ["dispatch_ms", "dispatch_lo_ms", "dispatch_hi_ms"])
        phases = [tip.split("\n") for tip in each("#phases rect", "e.dataset.tip")]
        self.assertEqual(len(phases), 20 * 6)
        for case, text in phases:
            self.assert_times(text, case, [text.split(":")[0] + "_ms"])
        self.assertIn("scatter tuned fail at 3,000", find("#throughput").text)

    def test_points_lie_where_the_axes_say(self):
        self.open("sweep")
        chart = "#throughput figure:first-child"
        ticks = dict(each(f"{chart} text.end", "[e.textContent, e.y.baseVal[0].value - 4]"))
        points = each(f"{chart} .point", "[e.dataset.tip, e.firstChild.getAttribute('d')]")
        self.assertGreater(len(points), 50)
        for tip, path in points:
            y = float(re.match(r"M[\d.]+ ([\d.]+)", path)[1])
            read = 10 ** ((y - ticks["1"]) / (ticks["10"] - ticks["1"]))
            self.assertAlmostEqual(read / float(self.cases[tip.split()[0]]["gelem_per_s"]), 1,
                                   delta=0.02)

    def test_first_screen_has_the_answer_and_a_phone_needs_no_sideways_scroll(self):
        self.open("sweep")
        self.assertLess(boxes(".verdict")[0]["bottom"], 800)
        self.assertEqual(each(".techniques dt", "e.textContent"),
                         ["fragment", "feedback", "scatter", "vulkan", "cpu"])
        self.assertLess((samples / "sweep/report.html").stat().st_size, 2_000_000)
        for sample in ["empty", "hostile", "sweep"]:
            self.open(sample, width=360)
            self.assert_fits()

    def test_the_switch_changes_the_answer_with_no_script_and_has_a_link(self):
        def answer():
            return find(".verdict").text

        self.open("sweep", scripts=False)
        self.assertIn("GPU wins by", answer())
        resident = answer()
        find("[name=cost][value=cold]").click()
        self.assertIn("The CPU beats them all", answer())
        self.open("sweep", fragment="#answer?cost=transfers")
        self.assertTrue(find("[name=cost][value=transfers]").is_selected())
        self.assertNotIn("The CPU beats them all", answer())
        self.assertNotEqual(answer(), resident)

    def test_a_phone_shows_each_case_with_its_outcome_and_time_and_the_rest_once_open(self):
        self.open("sweep", width=PHONE, fragment="#cases?status=pass&sort=n")
        cells = "#case-table tbody tr:first-child td[data-label]"
        labels = "e.checkVisibility() ? e.dataset.label : ''"
        self.assertEqual([label for label in each(cells, labels) if label],
                         ["outcome", "n", "dispatch (ms)"])
        click("#case-table summary")
        self.assertIn("readback (ms)", each(cells, labels))

    def test_marks_and_bars_are_large_enough_and_cover_no_other(self):
        for width in PHONE, DESK:
            self.open("sweep", width=width)
            marks = boxes(":is(.series:not(.unmarked), #tuning) .point")
            self.assertGreater(len(marks), 200)
            self.assertGreater(min(max(box["width"], box["height"]) for box in marks), 8.5)
            for a, b in itertools.combinations(marks, 2):
                overlap = min(min(a["right"], b["right"]) - max(a["left"], b["left"]),
                              min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]))
                self.assertLess(overlap, 3.5, (a, b))
            self.assertGreater(min(box["width"] for box in boxes("#phases rect")), 5)
        self.assertEqual(each("#phases figure:first-child .name", "e.textContent"),
                         ["context", "compile", "alloc", "upload", "dispatch", "readback"])

    def test_a_chart_of_one_size_has_a_row_for_each_case_and_no_size_axis(self):
        write("r.json", [made_up_case(f"scan/inclusive/vulkan/{variant}/u32/1024", ms, spread=0)
                         for variant, ms in [("textbook", 8), ("tuned", 2)]])
        self.bench("report r.json -o out")
        self.visit("out/report.html")
        self.assertNotIn("size (elements)", find("#throughput").text)
        self.assertEqual(each("#throughput .series text", "e.textContent"),
                         ["vulkan textbook", "8 ms", "vulkan tuned", "2 ms"])
        slow, fast = boxes("#throughput .point")
        self.assertLess(slow["right"], fast["left"])

    def test_filters_and_pages_reach_the_rows_kept_as_text(self):
        self.open("large")
        self.assertEqual(find("#count").text, f"1 to 50 of {len(self.cases)}")
        self.assertEqual(shown_rows()[0]["status"], "fail")
        click("#next")
        self.assertEqual(find("#count").text, f"51 to 100 of {len(self.cases)}")
        choose("workload", "map")
        choose("status", "skipped")
        search("SEED=7 reason")
        expected = [name for name, case in self.cases.items() if case["status"] == "skipped"
                    and re.fullmatch("map/.*/seed=7", name)]
        self.assertTrue(expected)
        self.assertEqual([row["id"] for row in shown_rows()], expected)
        search("reason!")
        self.assertEqual(find("#count").text, "No case matches")

    def test_sorting_by_keyboard_is_numeric_and_puts_unknowns_last(self):
        self.open("large")
        times = sorted(float(case["dispatch_ms"]) for case in self.cases.values()
                       if case["dispatch_ms"])
        for expected in [times, times[::-1]]:
            find("[data-column=dispatch_ms] button").send_keys(Keys.ENTER)
            for row, time in zip(shown_rows(), expected[:50], strict=True):
                self.assert_rounds_to(row["dispatch_ms"], time)

    def test_charts_answer_to_pointer_keyboard_and_legend(self):
        self.open("sweep")
        click("#phases rect")
        self.assertIn("context: ", find("#tip").text)
        find("#tuning .plot").send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        self.assertIn("map/op/fragment/tuned/", find("#tip").text)
        find("#tuning .plot").send_keys(Keys.ESCAPE)
        self.assertFalse(find("#tip").is_displayed())
        click(".legend [name=vulkan]")
        self.assertFalse(find(".series.vulkan .line").is_displayed())
        self.assertTrue(find(".series.fragment .line").is_displayed())

    def test_hostile_names_stay_text(self):
        self.open("hostile")
        payload = "\"'><img src=x class=injected></title></script><!--]]>&lt;"
        for section in ["testbeds", "answer", "throughput", "conformance", "outputs", "run"]:
            self.assertIn(payload, each(f"#{section}", "e.textContent")[0])
        self.assertEqual(each(".injected", "e.outerHTML"), [])
        workloads = each("select[name=workload] option", "e.value")
        self.assertEqual(len(workloads), 2)
        choose("workload", workloads[1])
        search("/1009/ &lt;")
        self.assertEqual([payload in row["id"] for row in shown_rows()], [True, True])
        click("#case-table summary")
        click("#case-table [open] [data-shaders] a")
        self.assertIn(payload, find("#shader pre").text)
        self.assertEqual(each(".injected", "e.outerHTML"), [])
        for case in self.cases.values():
            self.assertEqual([field for field in case.values() if field[:1] == "="], [])
