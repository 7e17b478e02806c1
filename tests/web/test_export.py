"""The Export button gives, as one zip file, what the native program exports; and the manual's
example works as it is written."""

import re
import shlex
import zipfile
from pathlib import Path

from browsers import BRIEFLY, ROOT, WEBGL, WEBGPU, native
from selenium.webdriver.support.select import Select
from test_page import PHONE_WIDTH, PageTest

KERNEL = b"void thread(ivec3 p) { twice = 2.0 * a(p); }\n"
# Lets one frame pass, and gives the heights that it plotted and the levels that it painted.
NEXT_FRAME = """
const heights = [];
const chart = document.getElementById("chart").getContext("2d");
chart.clearRect = () => (heights.length = 0);
chart.lineTo = (x, y) => heights.push(128 - y);
requestAnimationFrame(() => {
  const levels = Array(768).fill(0);
  document.getElementById("picture").getContext("2d").getImageData(0, 0, 320, 180).data
    .forEach((level, i) => i % 4 < 3 && levels[256 * (i % 4) + level]++);
  arguments[0]([[...heights], levels]);
});
"""


class Export(PageTest):
    flags = WEBGL + WEBGPU

    def export(self, case=None):
        """Gives the folder that the download unpacks to."""
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(self.folder)})
        self.click("#export")
        if case:
            Select(self.find("#export-case")).select_by_visible_text(case)
        self.click("#export-start")
        self.ended()
        download = Path(self.find("#job-files a").text)
        self.wait(lambda: download.exists() and download.stat().st_size)
        with zipfile.ZipFile(download) as archive:
            archive.extractall()
        return Path(download.stem)

    def test_the_winner_is_offered_and_its_page_passes(self):
        self.emulate(PHONE_WIDTH)
        self.command(f"run --op channels --backend scatter,cpu --size 1000,4000 --variant tuned {BRIEFLY} "
                     "--fps 1000 --cache warm")
        self.enter_report()
        self.click(".resident tr:last-child .winner")
        shown = self.find(".linked .copyable:last-child .export").text
        self.click("[href='#answer']")
        self.browser.switch_to.default_content()
        folder = self.export()
        self.assertEqual(shlex.split(self.find("#job-command").get_property("textContent")), shlex.split(shown)[1:])
        self.assertEqual(folder.name, "histogram-channels-scatter-4000-web")
        self.assert_fits_a_phone()

        selection = "export --op channels --backend scatter --size 4000 --to web -o native"
        self.assertEqual(native(*selection.split()).returncode, 0)
        self.assertEqual({path.relative_to(folder) for path in folder.rglob("*")},
                         {path.relative_to("native") for path in Path("native").rglob("*")})
        for path in Path("native").glob("data/*"):
            self.assertEqual((folder / "data" / path.name).read_bytes(), path.read_bytes())
        self.server.folder = self.folder
        self.browser.get(self.server.address(path=f"/{folder}/"))
        self.wait(lambda: self.browser.title != "running")
        self.assertRegex(self.browser.title, "^pass")

    def test_a_chosen_case_of_a_kernel_gives_its_wgsl(self):
        self.open()
        self.drop("it's mine.glsl", KERNEL)
        self.find("#command").clear()
        record = self.run_with("run --kernel \"it's mine.glsl\" --input a:f32 --output twice:f32 --size 100 "
                               f"--backend fragment,webgpu --variant textbook,tuned {BRIEFLY}")
        folder = self.export(next(case["id"] for case in record["cases"]
                                  if (case["backend"], case["variant"]) == ("webgpu", "textbook")))
        self.assertIn("webgpu (textbook)", (folder / "README.md").read_text())
        shader, = folder.glob("shaders/*.wgsl")
        self.assertIn("@compute", shader.read_text())


class Manual(PageTest):
    def counted(self):
        heights, levels = self.browser.execute_async_script(NEXT_FRAME)
        if heights:
            pixels_per_height = 320 * 180 / sum(heights[768:])
            self.assertEqual([round(height * pixels_per_height) for height in heights[:768]], levels)
        return heights

    def test_the_live_histogram_follows_its_canvas(self):
        example = (ROOT / "docs/export.md").read_text().partition("## Example")[2].partition("\n## ")[0]
        command, page = re.findall(r"(?s)```\w+\n(.*?)```", example)
        self.assertEqual(native(*command.split()[1:]).returncode, 0)
        Path("live.html").write_text(page)
        self.server.folder = self.folder
        self.browser.get(self.server.address(path="/live.html"))
        first = self.wait(self.counted)
        self.wait(lambda: self.counted() != first)
