"""The rules that docs/architecture.md gives for the source tree, and the manual's links."""
import collections
import graphlib
import pathlib
import re
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PARTS = ("backends", "kernels", "reports", "bench")
SOURCES = [path.relative_to(ROOT) for part in PARTS for path in sorted((ROOT / part).rglob("*"))
           if path.suffix in (".c", ".h", ".glsl", ".comp", ".vert", ".frag")]
INCLUDES = {path: re.findall(r'^#include [<"](.+)[>"]', (ROOT / path).read_text(), re.MULTILINE)
            for path in SOURCES if path.suffix in (".c", ".h")}


def files_including(pattern):
    return [str(path) for path, names in INCLUDES.items() if any(re.match(pattern, name) for name in names)]


def assert_no_circle(unit):
    graph = collections.defaultdict(set)
    for path, names in INCLUDES.items():
        graph[unit(path)] |= {unit(pathlib.Path(name)) for name in names if name.startswith(PARTS)} - {unit(path)}
    graphlib.TopologicalSorter(graph).prepare()


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class Structure(unittest.TestCase):
    def assert_only_in(self, pattern, *places):
        found = files_including(pattern)
        self.assertTrue(found)
        self.assertEqual([path for path in found if not path.startswith(places)], [])

    def test_no_folder_holds_more_than_can_be_taken_in(self):
        counts = collections.Counter(str(path.parent) for path in SOURCES if path.suffix != ".h")
        self.assertEqual({folder: count for folder, count in counts.items() if count > 20}, {})

    def test_imports_run_one_way(self):
        assert_no_circle(lambda path: path.parts[0])
        assert_no_circle(lambda path: str(path.parent))
        assert_no_circle(str)

    def test_backends_know_no_workload_and_only_they_call_an_api(self):
        self.assert_only_in("kernels/", "kernels/", "bench/", "reports/")
        self.assert_only_in("GLES|EGL|epoxy", "backends/gles/")
        self.assert_only_in("vulkan/|volk|shaderc", "backends/vulkan/")

    def test_json_stays_at_the_edges(self):
        self.assert_only_in("jansson", "reports/json/")

    def test_linux_stays_behind_small_headers(self):
        self.assert_only_in(r"sys/(?!stat)|sched|poll|ftw|malloc|signal|glib-unix", "bench/system/", "backends/platform.c")

    def test_only_twins_call_javascript(self):
        self.assert_only_in("backends/browser/", "backends/browser/", "backends/gles/browser/", "backends/webgpu/",
                            "bench/system/browser/")
        twins = [path for path in SOURCES if path.parent.name == "browser" and path.suffix == ".c"]
        self.assertEqual([path for path in twins if path.parents[1] / path.name not in SOURCES], [])

    def test_the_manuals_links_resolve(self):
        pages = [*ROOT.glob("*.md"), *(page for part in ("docs", "examples", "kernels")
                                       for page in (ROOT / part).rglob("*.md"))]
        for page in pages:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_every_gl_call_of_a_job_can_be_recorded(self):
        gles = ROOT / "backends/gles"
        recorded = set(re.findall(r"^#define (gl[A-Z]\w+)", (gles / "recorded.h").read_text(), re.MULTILINE))
        paths = [*gles.glob("*/pass.c"), gles / "compute/arrays.c",
                 *(gles / f"{name}.c" for name in "arrays dispatch draw layout readback transfer vertices".split())]
        called = {name for path in paths for name in re.findall(r"\b(gl[A-Z]\w+)\(", path.read_text())}
        # These delete, time or link, and are not made while the recorder is on.
        others = "glDelete|glBeginQuery|glEndQuery|glGetIntegerv|glTransformFeedbackVaryings"
        self.assertEqual({name for name in called - recorded if not re.match(others, name)}, set())
