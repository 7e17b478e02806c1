"""What the native program does with the backend that only a browser has. tests/web runs that."""

from pathlib import Path

from records import case, write
from support import ProgramTest, rows

WEBGPU = "scan/inclusive/webgpu/tuned/u32/1024"
FRAGMENT = "scan/inclusive/fragment/tuned/u32/1024"
DEVICES = [{"api": api, "name": name, "driver": "A browser", "kind": "hardware", "limits": "native"}
           for api, name in (("gles", "ANGLE (Test GPU)"), ("webgpu", "test metal-3"))]


def write_from_browser(name, ms=1.0, **fields):
    write(name, [case(FRAGMENT, 9), case(WEBGPU, ms, device=1)], devices=DEVICES, paired=False,
          host={"os": "A browser", "machine": "wasm32"}, **fields)


class OutsideABrowser(ProgramTest):
    def test_its_cases_are_listed_only_if_it_is_named(self):
        for command in "list", "list --level full", "devices", "run --help":
            self.bench(command)
            self.assertNotIn("webgpu", self.out.lower())
        self.bench("list --level quick --backend vulkan")
        expected = self.out.replace("/vulkan/", "/webgpu/")
        self.bench("list --level quick --backend webgpu")
        self.assertEqual(self.out, expected)

    def test_naming_it_says_where_it_runs(self):
        self.refused("run --backend webgpu,cpu", "only in a browser", 3)

    def test_a_report_shows_the_backends_and_apis_of_a_browser(self):
        write_from_browser("phone.json")
        self.bench("report phone.json -o out")
        summary = Path("out/summary.md").read_text()
        self.assertIn("WebGPU: test metal-3", summary)
        self.assertIn("WebGL 2 and WebGPU are not known to have run on one device", summary)
        self.assertIn("| webgpu |", summary)
        self.assertNotIn("vulkan", summary.lower())
        self.assertEqual({row["backend"]: row["device"] for row in rows()},
                         {"fragment": "ANGLE (Test GPU)", "webgpu": "test metal-3"})

    def test_a_browser_stands_beside_a_native_machine(self):
        write_from_browser("phone.json")
        write("board.json", [case(WEBGPU.replace("webgpu", "vulkan"))])
        self.bench("report phone.json board.json -o out")
        self.assertIn("| GLES | Vulkan | WebGPU |", Path("out/summary.md").read_text())

    def test_compare_and_history_judge_its_cases(self):
        for day, ms in enumerate([1] * 8 + [9], 1):
            write_from_browser(f"{day}.json", ms, started=f"2030-01-0{day}T00:00:00Z")
            self.bench(f"history add h {day}.json --commit c{day}")
        for command in "compare 1.json 9.json", "history check h":
            self.bench(command, 1)
            self.assertIn("webgpu", self.out)
