"""Users' own kernels, with the examples that ship, against NumPy."""

from pathlib import Path

import numpy as np
from PIL import Image

from support import BRIEFLY, GPU_BACKENDS, ProgramTest, cases, faulty, needs_gles, record, statuses

EXAMPLES = Path(__file__).resolve().parents[3] / "examples" / "kernels"
BLEND = "void thread(ivec3 p) { total = a(p) + b(p) + c;  product = a(p) * b(p); }\n"
BLEND_OPTIONS = ("--kernel blend.glsl --input a=a.npy --input b=b.npy --set c=2.0 "
                 "--output total:f32 --output product:f32")
ONE_CASE = f"--backend {GPU_BACKENDS[0]} --variant tuned"


class KernelTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(5)
        self.a, self.b = self.random.standard_normal((2, 3, 7, 11), np.float32)
        np.save("a.npy", self.a)
        np.save("b.npy", self.b)
        np.save("t.npy", self.a + self.b + 2)
        np.save("p.npy", self.a * self.b)
        Path("blend.glsl").write_text(BLEND)

    def run_kernel(self, options, status=0, env=None):
        self.bench(f"run {options} {BRIEFLY} -o out --dump dump", status, env)

    def assert_all(self, status):
        self.assertEqual(set(statuses()), {status})
        self.assertEqual({case["backend"] for case in cases()}, set(GPU_BACKENDS))

    def test_two_outputs_pass_on_every_backend_and_are_dumped_by_name(self):
        self.run_kernel(f"{BLEND_OPTIONS} --expect total=t.npy --expect product=p.npy")
        self.assert_all("pass")
        for case in cases():
            np.testing.assert_allclose(np.load(f"dump/{case['id']}/product.npy"), self.a * self.b)
        if "feedback" in GPU_BACKENDS:
            self.assertLessEqual({"separate", "interleaved"}, {case["variant"] for case in cases()})
        self.assertIn(BLEND.strip(), record()["shaders"].values())

    def test_an_output_without_a_reference_is_unchecked_but_timed(self):
        self.run_kernel(f"{BLEND_OPTIONS} --expect total=t.npy --variant tuned")
        self.assert_all("unchecked")
        self.assertTrue(all(case["rounds"] for case in cases()))

    def test_a_wrong_reference_fails_unless_the_tolerance_covers_it(self):
        wrong = self.a * self.b
        wrong[2, 6, 10] += 0.01
        np.save("p.npy", wrong)
        options = (f"{BLEND_OPTIONS} --expect total=t.npy --expect product=p.npy --variant tuned "
                   f"--backend {GPU_BACKENDS[0]}")
        self.run_kernel(options, 1)
        self.assertIn("product: index 230", cases()[0]["reason"])
        self.run_kernel(f"{options} --tolerance 0.03")

    @needs_gles
    def test_a_backend_that_disagrees_fails(self):
        # The fault flips the last bit of a texture's first word, which only fragment reads back.
        Path("odd.glsl").write_text("void thread(ivec3 p) { out = p.x + 77; }")
        self.run_kernel("--kernel odd.glsl --shape 9 --output out:i32 --variant tuned "
                        "--backend fragment,feedback,gles-compute", 1, faulty("wrong", 77))
        self.assertEqual(statuses(), ["fail", "unchecked", "unchecked"])
        self.assertIn("disagrees with feedback", cases()[0]["reason"])

    def check(self, text, options, status=0):
        Path("k.glsl").write_text(text)
        self.bench(f"check --kernel k.glsl {options} -o out", status)

    def test_the_tolerance_scales_with_the_reference(self):
        options = f"--input a=a.npy --output o:f32 --expect o=o.npy {ONE_CASE}"
        for scale in 1e-6, 1.0, 1e6:
            with self.subTest(scale):
                a = self.a * np.float32(scale)
                a.flat[:20] *= np.float32(1e-7)
                a.flat[20] = 1e30
                np.save("a.npy", a)
                np.save("o.npy", a)
                # Adding and taking away loses the smallest values, as any right float code may.
                self.check("void thread(ivec3 p) { o = a(p) + a(9, 5); o -= a(9 + p.x / 99, 5); }",
                           options)
                self.check("void thread(ivec3 p) { o = a(p) > 1e29 ? a(p) : 0.0; }", options, 1)
                self.assertIn("210 of 231 elements wrong", cases()[0]["reason"])

    def test_a_loop_is_run_in_full_or_unsupported(self):
        loop = "#define REPEAT while\nvoid thread(ivec3 p) { REPEAT (p.x == 5 && o < n) o++; }"
        options = "--shape 9 --output o:i32"
        for n in 65_000, 100_000:
            np.save(f"{n}.npy", np.where(np.arange(9) == 5, n, 0))
        self.check(loop, f"{options} --set n=65000 --expect o=65000.npy")
        self.assert_all("pass")
        if not all("llvmpipe" in device["name"] for device in record()["devices"]):
            self.skipTest("only llvmpipe and lavapipe are known to cap loops")
        for command in "run", "check --expect o=100000.npy":
            self.bench(f"{command} --kernel k.glsl {options} --set n=100000 -o out", 3)
            self.assert_all("unsupported")
            self.assertTrue(all("65,535" in case["reason"] for case in cases()))

    @needs_gles
    def test_a_loop_never_runs_on_anything_but_the_inputs(self):
        # softpipe has no cap, and from 0 this would never reach 1.
        Path("k.glsl").write_text("""void thread(ivec3 p) {
            for (uint n = a(p); n != 1u; o++) n = n % 2u == 0u ? n / 2u : 3u * n + 1u; }""")
        np.save("a.npy", np.array([1, 2, 3, 27], np.uint32))
        np.save("o.npy", [0, 1, 7, 111])
        self.bench("check --kernel k.glsl --input a=a.npy --output o:u32 --expect o=o.npy -o out "
                   "--backend fragment,feedback,scatter,gles-compute --variant tuned",
                   env={"GALLIUM_DRIVER": "softpipe"})
        self.assertEqual(statuses(), ["pass"] * 4)

    @needs_gles
    def test_an_array_is_never_indexed_by_anything_but_the_inputs(self):
        # softpipe does not check the index, and crashes on a wild one.
        Path("k.glsl").write_text("""void thread(ivec3 p) {
            uint marks[4] = uint[](0u, 0u, 0u, 0u);
            marks[a(p)] = 7u;
            o = marks[2]; }""")
        np.save("a.npy", np.full(64, 2, np.uint32))
        np.save("o.npy", np.full(64, 7, np.uint32))
        self.bench("check --kernel k.glsl --input a=a.npy --output o:u32 --expect o=o.npy -o out "
                   "--backend fragment --variant textbook", env={"GALLIUM_DRIVER": "softpipe"})
        self.assertEqual(statuses(), ["pass"])

    def test_macros_and_conditions_work_as_in_glsl(self):
        np.save("o.npy", [2 * 3 + 1 + 5 + 14 + 300])
        self.check("""precision highp float;
            #define TWICE(f, x) f(f(x, 2), 3)
            #define NOTHING()
            #define ALIAS TWICE
            #define o o
            #if 1 + 2 * 3 != 7 || (0 && UNKNOWN) || -1 >> 1 != ~0 || 010 % 0x5 != 3
            #error arithmetic
            #elif defined ALIAS
            #  ifndef ALIAS
            it's not read
            #  endif
            #define FIVE 5
            #endif
            const int line = __LINE__;
            void thread(ivec3 p) {
                o = 2 * ALIAS(max, (p.x, 1)) NOTHING() + - -1 + FIVE + line + __VERSION__;
            #undef FIVE
                int FIVE;
                o += FIVE;
            }""", f"--shape 1 --output o:i32 --expect o=o.npy {ONE_CASE}")

    def test_a_malformed_kernel_is_refused_at_its_line(self):
        for text, phrase in [
            ("", "1: the kernel has no function void thread(ivec3 p)"),
            ("\nvoid thread(int p) {}", "2: the kernel has no function void thread(ivec3 p)"),
            ("\nvoid thread(ivec3 p) {\n", "2: this { is never closed"),
            ("void thread(ivec3 p) {\no = (1;\n}", "3: this } does not match the ( of line 2"),
            ("\n#ifdef A", "2: #ifdef has no #endif"),
            ("#if 1 / 0\n#endif", "1: #if needs an integer expression"),
            ("#else", "1: #else has no #if"),
            ("#error too big", "1: #error too big"),
            ("#define A 1\n#define A 2", "2: the macro A is defined already"),
            ("#define A(x, y) x\nA(1)", "2: the macro A takes 2 arguments"),
            ("#define A(x) x x x x\n" + "A(" * 20 + "1" + ")" * 20, "2: macros expand too far"),
        ]:
            with self.subTest(text):
                Path("k.glsl").write_text(text)
                self.refused("list --kernel k.glsl --shape 1 --output o:i32", f"k.glsl:{phrase}")

    def file_hash(self, text):
        Path("k.glsl").write_bytes(text.encode())
        self.bench("list --kernel k.glsl --input in=in.npy --set c=2.0 --output total:f32")
        return self.out.split()[0].rpartition("=")[2]

    def test_an_id_is_that_of_release_0_1_0_unless_two_kernels_would_share_it(self):
        np.save("in.npy", np.arange(6, dtype=np.float32).reshape(2, 3))
        text = "\ufeff// caf\u00e9\r\nvoid thread(ivec3 p)\r\n{ \r\n\ttotal = in(p) * c;\r\n}\r\n\r\n"
        self.assertEqual(self.file_hash(text), "463c9a67a719")
        for body, one, other in [("// {}\ntotal = c;\n", "\\", "\\ "),
                                 ("float x = c; total = x +\\\n{}+ + x;", "", " "),
                                 ("/* *{} total = c; // */\n", "/", "\uff0f")]:
            hashes = {self.file_hash("void thread(ivec3 p) {" + body.format(part) + "}")
                      for part in (one, other)}
            self.assertEqual(len(hashes), 2, body)

    def test_a_compile_error_names_the_file_and_line(self):
        Path("blend.glsl").write_bytes(
            "\ufeff// caf\u00e9\r\nvoid thread(ivec3 p)\r\n{\r\n    total = missing;\r\n}".encode())
        for backend in GPU_BACKENDS:
            self.refused(f"run {BLEND_OPTIONS} --backend {backend} -o out", "blend.glsl:4:")

    def test_bad_options_are_refused(self):
        np.save("four.npy", np.zeros((2, 2, 2, 2), np.float32))
        for options, phrase in [
            ("--kernel blend.glsl --input a=a.npy", "needs an --output"),
            ("--output total:f32", "go with --kernel"),
            ("--kernel blend.glsl --input a.npy --output t:f32", "name that GLSL allows"),
            ("--kernel blend.glsl --input a=four.npy --output t:f32", "4 axes"),
            (f"{BLEND_OPTIONS} --output a:f32", "given twice"),
            (f"{BLEND_OPTIONS} --output x:f64", "choose from u32"),
            (f"{BLEND_OPTIONS} --output x:u32 --output y:u32 --output z:u32", "at most 4 outputs"),
            (f"{BLEND_OPTIONS} --set d=two", "32-bit number"),
            (f"{BLEND_OPTIONS} --expect other=t.npy", "no --output does"),
            (f"{BLEND_OPTIONS} --expect total:i32=t.npy", "differs from --output total:f32"),
            (f"{BLEND_OPTIONS} --expect total=t.npy --expect total=p.npy", "twice for total"),
            (f"{BLEND_OPTIONS} --input min=a.npy", "min is a function of GLSL"),
            (f"{BLEND_OPTIONS} --output float:f32", "float is a keyword of GLSL"),
            (f"{BLEND_OPTIONS} --input output=a.npy", "output_size is given twice"),
            (f"{BLEND_OPTIONS} --set a_size=1", "to the size of --input a and to --set a_size"),
            (f"{BLEND_OPTIONS} --set thread=1", "the kernel's function"),
            (f"{BLEND_OPTIONS} --shape 3,11,7 --expect total=t.npy", "outputs' shape"),
            (f"{BLEND_OPTIONS} --size 5", "--shape in place of --size"),
        ]:
            with self.subTest(options):
                self.refused(f"run {options} -o out", phrase)

    def test_the_example_adds_integers(self):
        a, b = self.random.integers(-2**30, 2**30, (2, 1001))
        for name, array in {"a": a, "b": b, "sum": a + b}.items():
            np.save(name, array)
        self.run_kernel(f"--kernel {EXAMPLES}/add.glsl --input a=a.npy --input b=b.npy "
                        "--output sum:i32 --expect sum=sum.npy --variant tuned")
        self.assert_all("pass")

    def test_the_example_blurs_an_image(self):
        pixels = self.random.integers(0, 256, (13, 21, 4), np.uint8)
        Image.fromarray(pixels).save("photo.png")
        padded = np.pad(pixels, ((2, 2), (2, 2), (0, 0)), "edge")
        windows = np.lib.stride_tricks.sliding_window_view(padded, (5, 5), (0, 1))
        np.save("blurred.npy", windows.mean((3, 4)).round().astype(np.uint8))
        self.run_kernel(f"--kernel {EXAMPLES}/blur.glsl --input image=photo.png --set radius=2 "
                        "--output blurred:rgba8 --expect blurred=blurred.npy --variant tuned")
        self.assert_all("pass")
        self.assertEqual(np.load(f"dump/{cases()[0]['id']}/blurred.npy").shape, pixels.shape)

    def test_the_example_multiplies_matrices(self):
        a, b = self.random.random((17, 40)), self.random.random((40, 9))
        for name, array in {"a": a, "b": b, "c": a @ b}.items():
            np.save(name, array)
        self.run_kernel(f"--kernel {EXAMPLES}/matmul.glsl --input a=a.npy --input b=b.npy "
                        "--shape 17,9 --output c:f32 --expect c=c.npy --variant tuned")
        self.assert_all("pass")
