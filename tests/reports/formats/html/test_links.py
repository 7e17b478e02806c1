"""Every choice has an address, and the controls and the page follow the address."""

import json
from pathlib import Path

from pages import (PHONE, PageTest, boxes, browser, choose, click, copied, each, find, samples,
                   search, settle, shown_rows)

CASE = "splat/op/vulkan/tuned/u32/4194304"


def snapshot():
    settle()
    return {
        "controls": each("[name]:is(input, select)", "[e.name, e.value, e.checked]"),
        "rows": [row["id"] for row in shown_rows()],
        "order": each("[aria-sort]", "[e.dataset.column, e.ariaSort]"),
        "open": each("details[open], dialog[open]", "e.id"),
        "series": each(".series, .verdict > div", "e.checkVisibility()"),
    }


class Links(PageTest):
    def make_choices(self):
        """Gives the address and the look of the page at first and after each choice."""
        seen = [(browser.current_url, snapshot())]
        for act in [
            lambda: click("[name=cost][value=cold]"),
            lambda: click(".legend [name=vulkan]"),
            lambda: click("#methods summary"),
            lambda: choose("variant", "tuned"),
            lambda: search("u32/1"),
            lambda: click("[data-column=dispatch_ms] button"),
            lambda: click("#next"),
            lambda: click("#case-table summary"),
            lambda: click("#case-table [open] [data-shaders] a"),
        ]:
            act()
            seen.append((browser.current_url, snapshot()))
            self.assertNotEqual(seen[-1][1], seen[-2][1])
        return seen

    def test_back_forward_reload_and_a_fresh_visit_all_give_what_was_seen(self):
        self.open("sweep")
        seen = self.make_choices()
        for move, steps in (browser.back, seen[-2::-1]), (browser.forward, seen[1:]):
            for step in steps:
                move()
                self.assertEqual((browser.current_url, snapshot()), step)
        browser.refresh()
        self.assertEqual(snapshot(), seen[-1][1])
        self.open("sweep", fragment="#" + seen[-1][0].partition("#")[2])
        self.assertEqual(snapshot(), seen[-1][1])

    def test_controls_agree_with_the_page_after_leaving_it_and_coming_back(self):
        self.open("sweep")
        choose("backend", "scatter")
        click(".legend [name=other]")
        before = snapshot()
        browser.get("about:blank")
        browser.back()
        self.assertEqual(snapshot(), before)

    def test_nonsense_in_the_address_gives_the_defaults(self):
        self.open("sweep", fragment="#nowhere?backend=abacus&sort=-&page=x&shader=0&vulkan=maybe&cost=1")
        nonsense = snapshot()
        self.open("sweep")
        self.assertEqual(nonsense, snapshot())

    def test_a_case_is_in_view_from_its_link_whatever_page_it_is_on(self):
        for width in 1280, PHONE:
            self.open("large", width=width, fragment=f"#case-{CASE}/seed=7?backend=cpu")
            self.assertEqual(each("#case-table [open] > summary", "e.textContent"), [f"{CASE}/seed=7"])
            self.assertTrue(45 < boxes("#case-table [open]")[0]["top"] < 400)

    def test_sorting_keeps_the_open_case_and_next_goes_to_the_top(self):
        self.open("sweep")
        click("#case-table summary")
        [failure] = each("#case-table [open]", "e.id")
        click("[data-column=dispatch_ms] button")
        self.assertEqual(each("#case-table [open]", "e.id"), [failure])
        click("#next")
        self.assertEqual(len(shown_rows()), 50)
        self.assertTrue(0 < boxes("#case-table tbody tr")[0]["top"] < 300)

    def test_search_knows_sizes_and_algorithms(self):
        self.open("sweep")
        largest = [name for name, case in self.cases.items() if case["n"] == "4194304"]
        for words in "2^22", "4M", "4096k", "2048x2048", "4,194,304":
            search(words)
            self.assertCountEqual([row["id"] for row in shown_rows()], largest, words)
        search("deep 4M")
        self.assertEqual([row["id"] for row in shown_rows()], ["histogram/op/fragment/tuned/u32/4194304"])

    def test_the_theme_follows_the_system_until_switched_and_outlasts_a_reload(self):
        def is_light():
            return each("body", "+getComputedStyle(e).backgroundColor.match(/\\d+/)[0] > 128")[0]

        self.open("empty", theme="dark")
        self.addCleanup(browser.execute_script, "localStorage.clear()")
        self.assertFalse(is_light())
        find("#theme").click()
        self.assertTrue(is_light())
        browser.refresh()
        self.assertTrue(is_light())

    def test_links_lead_somewhere_and_open_it(self):
        self.open("sweep")
        anchors = each("a:not([href^='#?'])", "e.hash.slice(1).split('?')[0]")
        rows = {f"case-{name}" for name in self.cases}
        self.assertLessEqual(set(anchors), set(each("[id]", "e.id")) | rows)
        search("nothing at all")
        click(".matrix .bad a")
        self.assertIn("the reason for fail", find(".linked").text)
        click(".linked a[data-workload]")
        self.assertEqual({row["id"].split("/")[2] for row in shown_rows()}, {"scatter"})
        click("#methods summary")
        self.assertIn("Wide texels.", find("#methods").text)
        click("#methods .steps a")
        self.assertIn("// One texel each.", find(".linked").text)

    def test_the_page_works_in_a_sandbox_from_srcdoc_or_a_blob(self):
        text = json.dumps((samples / "sweep/report.html").read_text()).replace("<", "\\u003c")
        for source in "srcdoc = text", "src = URL.createObjectURL(new Blob([text], {type: 'text/html'}))":
            Path("host.html").write_text(
                "<link rel=icon href=data:,><iframe sandbox=allow-scripts width=1200 height=700></iframe>"
                f"<script>const text = {text}; document.querySelector('iframe').{source}</script>")
            self.visit("host.html")
            browser.switch_to.frame(0)
            self.addCleanup(browser.switch_to.default_content)
            browser.execute_script("history.pushState = history.replaceState = () => { throw 1 }")
            click("#theme")
            self.assertEqual(each("html", "e.dataset.theme"), ["dark"])
            click("nav [href='#cases']")
            self.assertLess(boxes("#cases")[0]["top"], 100)
            self.make_choices()
            self.assertEqual(copied("#shader .copy"), each("#shader pre", "e.textContent")[0])
            browser.switch_to.default_content()
            # Chromium itself says that the frame may not use the clipboard object.
            self.assertEqual([entry for entry in browser.get_log("browser")
                              if entry["source"] != "violation"], [])
