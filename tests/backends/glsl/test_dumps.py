"""The shaders that drivers get have nothing in them that the case does not use."""

import re
from pathlib import Path

from support import ProgramTest, needs_gles


@needs_gles
class Dumps(ProgramTest):
    def shaders(self, options):
        self.bench(f"check {options} --dump dump -o out")
        paths = [path for path in Path("dump").rglob("step*") if path.suffix != ".spv"]
        self.assertTrue(paths)
        return {path: path.read_text() for path in paths}

    def test_no_directive_or_unused_function_is_left(self):
        for path, text in self.shaders("--variant tuned --type u32 --size 99 --caps basic").items():
            with self.subTest(path):
                code = re.sub("//.*", "", text)
                self.assertLessEqual(set(re.findall(r"#\s*(\w+)", code)), {"version", "extension"})
                names = re.findall(r"^(?:\w+ )+(\w+)\(.*\)(?:$| \{)", code, re.MULTILINE)
                self.assertEqual([name for name in names if len(re.findall(rf"\b{name}\(", code)) < 2], ["main"])

    def test_a_kernel_keeps_its_comments(self):
        Path("k.glsl").write_text("/* Twice the index. */\n#define TWO 2\nint unused() { return 1; }\n"
                                  "void thread(ivec3 p)\n{\n    o = TWO * p.x; // for each\n}\n")
        Path("k.c").write_text("void run(const Arrays *k) { for (int i = 0; i < 9; i++) k->o[i] = 2 * i; }")
        options = "--kernel k.glsl --cpu k.c --output o:i32 --shape 9 --backend feedback --variant tuned"
        [text] = [text for path, text in self.shaders(options).items() if path.suffix == ".vert"]
        self.assertRegex(text, r"\A#version 300 es\n// Twice the index.\n")
        self.assertIn("p.x; // for each\n", text)
        self.assertNotIn("unused", text)
