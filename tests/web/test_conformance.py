"""`check` in real browsers, held to the cases that the native program lists."""

import unittest

from browsers import GLES, WEBGL, WEBGPU, ChromiumTest, native, run_in_firefox


def assert_all_pass(test, record, selection, at_least):
    listed = native("list", *selection.split()).stdout.split()
    test.assertGreaterEqual(len(listed), at_least)
    found = {case["id"]: case for case in record["cases"]}
    test.assertEqual([name for name in listed if name not in found], [])
    test.assertEqual({name: case.get("reason") for name, case in found.items() if case["status"] != "pass"}, {})


class ChromiumWebGL(ChromiumTest):
    def test_the_default_level_passes(self):
        selection = f"--level default --backend {GLES},cpu"
        assert_all_pass(self, self.command(f"check {selection} -j 2"), selection, 5000)


class ChromiumWebGPU(ChromiumTest):
    flags = WEBGL + WEBGPU

    def test_the_quick_level_passes(self):
        selection = "--level quick --backend webgpu"
        assert_all_pass(self, self.command(f"check {selection}"), selection, 40)
        self.assertEqual(self.find("#api-webgpu").get_attribute("class"), "has")


class Firefox(unittest.TestCase):
    def test_the_quick_level_passes(self):
        selection = f"--level quick --backend {GLES},cpu"
        ending = run_in_firefox(f"check {selection} -j 2")
        self.assertEqual(ending["status"], 0, ending["stdout"] + ending["stderr"])
        assert_all_pass(self, ending["record"], selection, 100)
        self.assertIn("Firefox", ending["record"]["host"]["os"])
        self.assertIn("llvmpipe", ending["heading"])
