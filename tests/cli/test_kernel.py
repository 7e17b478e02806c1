"""Users' own kernels, with the examples that ship, against NumPy."""

from pathlib import Path

import numpy as np
from PIL import Image

from support import BRIEFLY, GPU_BACKENDS, ProgramTest, cases, needs_gles, record, statuses

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "kernels"
BLEND = "void thread(ivec3 p) { total = a(p) + b(p) + c;  product = a(p) * b(p); }\n"
BLEND_OPTIONS = ("--kernel blend.glsl --input a=a.npy --input b=b.npy --set c=2.0 "
                 "--output total:f32 --output product:f32")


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

    def run_kernel(self, options, status=0):
        self.bench(f"run {options} {BRIEFLY} -o out --dump dump", status)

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
        self.run_kernel(f"{options} --tolerance 0.02")

    @needs_gles
    def test_a_backend_that_disagrees_fails(self):
        Path("odd.glsl").write_text("void thread(ivec3 p) { out = p.x + RELAYS_UNIFORMS; }")
        self.run_kernel("--kernel odd.glsl --shape 9 --output out:i32 --variant tuned "
                        "--backend fragment,feedback,scatter", 1)
        self.assertEqual(statuses(), ["fail", "unchecked", "unchecked"])
        self.assertIn("disagrees with feedback", cases()[0]["reason"])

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
