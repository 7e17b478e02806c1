"""The page shows each shader as the driver got it, and wrong outputs beside the right ones."""

from pathlib import Path

from pages import PHONE, PageTest, boxes, click, copied, each, find
from support import BRIEFLY, GPU_BACKENDS, cases, faulty, needs_gles

STORED = Path(__file__).resolve().parents[3] / "compatibility/format-1"


class Shaders(PageTest):
    def test_each_shader_is_copied_as_it_was_dumped(self):
        self.bench(f"run --workload reduce --backend {GPU_BACKENDS[0]},{GPU_BACKENDS[-1]} --size 5000 "
                   f"--variant tuned {BRIEFLY} --dump dump -o out")
        for case in cases():
            self.visit("out/report.html", width=PHONE, fragment=f"#case-{case['id']}")
            texts = []
            for link in each(".linked [data-shaders] a", "e.getAttribute('href')"):
                click(f".linked [href='{link}']")
                texts.append(copied("#shader .copy"))
                self.assertLessEqual(boxes("#shader")[0]["right"], PHONE)
                click("#shader .copy ~ button")
            dumped = [path.read_text() for path in Path("dump", case["id"]).glob("step*")
                      if path.suffix != ".spv"]
            self.assertCountEqual(texts, set(dumped))  # a stage that programs share is dumped for each
            self.assertRegex(texts[0], r"(?s)\A#version.*void main")
            self.assertEqual(copied(".linked .copy"), case["reproduce"])

    def test_an_older_record_says_that_its_shaders_are_partial(self):
        self.bench(f"report {STORED}/run -o out")
        self.visit("out/report.html")
        self.assertEqual(each("[data-shaders]", "e.id"), [])
        click("#methods > .fold > summary")
        self.assertIn("Partial shaders", find("#methods").text)
        self.assertIn("This record holds no whole shaders", find("#methods").text)

    @needs_gles
    def test_a_failure_shows_what_it_got_and_what_was_expected(self):
        self.bench("check --op count --type u32 --backend fragment --variant textbook --size 9 "
                   "--bins 3 --dist outside -o out", 1, faulty("wrong", word=0))
        self.visit("out/report.html", width=PHONE)
        click(".matrix .bad a")
        figures = each(".linked figure", "[e.firstChild.textContent.trim(), "
                                         "[...e.querySelectorAll('.bin')].map((b) => b.dataset.tip)]")
        self.assertEqual(figures, [["Got", ["from 0: 1"]], ["Expected", []],
                                   ["Got minus expected", ["from 0: 1"]]])
        self.assertTrue(find(".linked [data-shaders] a").is_displayed())
        self.assert_fits()

    def test_a_difference_keeps_its_sign_and_an_older_one_says_that_it_has_none(self):
        self.open("wrong")
        self.assertEqual(each("#conformance figure:last-child .bin", "e.dataset.tip"),
                         ["from 1: 2", "from 2: −2"])
        up, down = each("#conformance figure:last-child .bin", "e.y.baseVal.value")
        self.assertLess(up, down)
        self.open("sweep")
        click(".matrix .bad a")
        self.assertIn("neither its sign nor the expected output", find(".linked").text)
        self.assertEqual(each(".linked img", "e.naturalWidth"), [16])
