"""The pages of a comparison and of a history."""

import shlex

from pages import PHONE, PageTest, boxes, browser, click, copied, each, find
from records import MAP, SCAN, case, write
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys


class Regressions(PageTest):
    def test_a_comparison_shows_its_verdicts_on_a_phone_and_folds_the_rest_away(self):
        write("old.json", [case(SCAN), case(MAP)])
        write("new.json", [case(SCAN, 1.5), case(MAP, readback_ms=2)])
        self.bench("compare old.json new.json -o out", 1)
        self.visit("out/comparison.html", width=PHONE)
        shown = each("tbody tr", "e.checkVisibility() && [...e.cells].slice(0, 3).map((c) => c.innerText)")
        self.assertEqual([row for row in shown if row],
                         [[SCAN, "dispatch", "slower"], [MAP, "readback (not gated)", "slower"],
                          [MAP, "dispatch", "same"]])
        self.assertEqual(len(shown), 8)
        self.assertLess(boxes("td.bad")[0]["bottom"], 800)
        self.assert_fits()
        self.visit("out/comparison.html", fragment=f"#setup-{MAP}")
        self.assertTrue(find("tr.linked").is_displayed())

    def test_a_history_tells_each_dot_and_gives_a_command_that_accepts(self):
        for day in range(1, 9):
            write("r.json", [case(SCAN, 1 if day < 5 else 1.5, spread=0), case(MAP, spread=0)])
            self.bench(f"history add h r.json --commit c{day} --date 2030-01-0{day}")
        self.bench("history report h -o out")
        self.visit("out/history.html", width=PHONE)
        self.assert_fits()
        click("#changes td a")
        plot = find("figure.linked .plot")
        plot.send_keys(Keys.ARROW_LEFT)
        self.assertEqual(find("#tip").text, "commit c8, 2030-01-08\n1.5 ms")
        ActionChains(browser).move_to_element_with_offset(find(".linked .run"), 4, 12).perform()
        self.assertEqual(find("#tip").text, "commit c1, 2030-01-01\n1 ms")
        self.bench(shlex.join(shlex.split(copied("#changes .copy"))[1:]))
        self.bench("history check h")
