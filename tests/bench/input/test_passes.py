"""Users' kernels of several passes, their wider and narrower types, and generated inputs."""

import shlex
from pathlib import Path

import numpy as np
from PIL import Image

from support import BRIEFLY, GPU_BACKENDS, ProgramTest, cases, record, statuses

ONE_CASE = f"--backend {GPU_BACKENDS[0]} --variant tuned"


def passes(*bodies_and_outputs):
    """Writes each pass to a file, and gives the options."""
    options = []
    for index, (body, outputs) in enumerate(bodies_and_outputs):
        Path(f"{index}.glsl").write_text(f"void thread(ivec3 p) {{\n{body}\n}}")
        options += [f"--kernel {index}.glsl", *(f"--output {name}" for name in outputs.split())]
    return " ".join(options)


def files(option, **arrays):
    for name, array in arrays.items():
        np.save(f"{name}.npy", array)
    return " ".join(f"--{option} {name}={name}.npy" for name in arrays)


def dumped(case):
    return {path.stem: np.load(path) for path in Path("dump", case["id"]).glob("*.npy")}


class PassesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(7)

    def check(self, options, status=0):
        self.bench(f"check {options} -o out --dump dump", status)

    def assert_passes_everywhere(self, options):
        self.check(options)
        self.assertEqual({(case["backend"], case["status"]) for case in cases()},
                         {(backend, "pass") for backend in GPU_BACKENDS})

    def test_rows_of_whole_quads_are_clamped_like_any_others(self):
        a = self.random.integers(-999, 999, (2, 3, 16), np.int32)
        narrow = self.random.integers(-999, 999, (1, 1, 4), np.int32)
        offsets = [-17, -5, -4, -1, 0, 1, 3, 6]
        taps = " + ".join(f"{k + 1} * c(p.x + {dx}, p.y + 1, p.z)" for k, dx in enumerate(offsets))
        options = passes(("b = a(a(p) / 40, p.y, p.z) + a(-2147483647, p.y, p.z) + 2 * a(2147483647, p.y, p.z);"
                          "c = a(p) - narrow(p.x - 2);", "b:i32 c:i32"), (f"d = b(p) + {taps};", "d:i32"))
        x = np.arange(16)
        b = np.take_along_axis(a, np.clip(a // 40, 0, 15), 2) + a[..., :1] + 2 * a[..., 15:]
        c = (a - narrow[..., np.clip(x - 2, 0, 3)])[:, [1, 2, 2]]
        d = b + sum((k + 1) * c[..., np.clip(x + dx, 0, 15)] for k, dx in enumerate(offsets))
        self.assert_passes_everywhere(f"{options} {files('input', a=a, narrow=narrow)} --variant tuned "
                                      f"{files('expect', d=d)}")

    def test_a_pass_reads_any_earlier_output_and_only_some_come_back(self):
        a = self.random.integers(-999, 999, (5, 7), np.int32)
        options = passes(("b = a(p) + 1; c = a(p) * 2;", "b:i32 c:i32"), ("d = b(p) * c(p);", "d:i32"),
                         ("e = d(p.x + 1, p.y);", "e:i32"),
                         ("f = a(p) + c(p) + d(p) + e(p) + e_size.y;", "f:i32"))
        d = (a + 1) * 2 * a
        f = 3 * a + d + d[:, [1, 2, 3, 4, 5, 6, 6]] + 5
        self.assert_passes_everywhere(f"{options} {files('input', a=a)} --variant tuned "
                                      f"{files('expect', c=2 * a, f=f)}")
        for case in cases():
            self.assertEqual(set(dumped(case)), {"c", "f"})
            self.assertEqual(case["bytes"], 3 * a.nbytes)
        self.check(f"{options} --input a=a.npy {files('expect', c=a, f=f)} {ONE_CASE}", 1)
        self.assertRegex(cases()[0]["reason"], "^c: index 0 .* 35 of 70")

    def test_steps_feed_outputs_back_however_they_are_submitted(self):
        options = passes(("sum = x(p) + y(p); same = y(p);", "sum:u32 same:u32"))
        options += f" --feed x=same --feed y=sum {files('input', x=np.uint32([0, 2]), y=np.uint32([1, 1]))}"
        self.check(f"{options} --steps 1,2,3,4,7 --submit once,each,readback --variant tuned", 3)
        fibonacci, lucas = [0, 1, 1, 2, 3, 5, 8, 13, 21], [2, 1, 3, 4, 7, 11, 18, 29, 47]
        self.assertEqual(len(cases()), 15 * len(GPU_BACKENDS))
        for case in cases():
            steps, submit = case["parameters"]["steps"], case["parameters"]["submit"]
            self.assertEqual(list(dumped(case)["sum"]), [fibonacci[steps + 1], lucas[steps + 1]])
            self.assertEqual({step["kind"]: step["count"] for step in case["steps"]
                              if step["kind"] in ("submit", "readback")},
                             {"once": {}, "each": {"submit": steps}, "readback": {"readback": steps}}[submit])

    def test_reductions_come_back_and_later_passes_read_them(self):
        a = self.random.standard_normal(5000, np.float32)
        options = passes(("top = a(p);", "top:f32"),
                         ("scaled = a(p) / top(0); low = int(a(p) * 64.0); n = 3u;",
                          "scaled:f32 low:i32 n:u32"))
        expected = files("expect", top=a.max(), scaled=a / a.max(), low=int(a.min() * 64), n=[15000])
        self.assert_passes_everywhere(f"{options} --reduce top:max --reduce low:min --reduce n:sum "
                                      f"{files('input', a=a)} {expected} --variant tuned")
        self.assertEqual(dumped(cases()[0])["low"].shape, (1,))

    def test_a_sum_may_cancel_but_not_lose_a_term(self):
        a = self.random.standard_normal(3001, np.float32)
        a -= a.mean()
        options = f"{passes(('t = a(p);', 't:f32'))} --reduce t:sum {files('input', a=a)} --variant tuned"
        self.assert_passes_everywhere(f"{options} {files('expect', t=a.sum(dtype=float))}")
        self.check(f"{options} {files('expect', t=a.sum(dtype=float) - 0.1)}", 1)
        self.assertEqual(set(statuses()), {"fail"})
        self.bench(f"run {options} {BRIEFLY} -o out")
        self.assertEqual(set(statuses()), {"unchecked"})

    def test_vectors_and_halves_go_in_and_come_out(self):
        h = self.random.standard_normal((3, 5)).astype(np.float16)
        two, four = (self.random.standard_normal((3, 5, n), np.float32) for n in (2, 4))
        options = passes(("q = vec4(two(p).yx, four(p).zw); g = -h(p); d = four(p).xy;",
                          "g:f16 d:f32x2 q:f32x4"))
        files("input", h=h, two=two, four=four)
        expected = {"g": -h, "d": four[..., :2], "q": np.dstack([two[..., ::-1], four[..., 2:]])}
        self.assert_passes_everywhere(
            f"{options} --input h:f16=h.npy --input two:f32x2=two.npy --input four:f32x4=four.npy "
            f"{files('expect', **expected)} --variant textbook,tuned")
        for case in cases():
            for name, array in dumped(case).items():
                np.testing.assert_array_equal(array, expected[name], strict=True)
        self.assertEqual(cases()[0]["bytes"], 2 * (32 + two.nbytes + four.nbytes) + 8)

    def test_halves_round_as_in_numpy_on_the_host_and_on_every_backend(self):
        halves = np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(np.float32)
        ties = (halves[:-1] + halves[1:]) / 2
        a = np.concatenate([ties, -np.nextafter(ties, 0), np.nextafter(ties, 1e9), [np.inf, np.nan]],
                           dtype=np.float32)
        options = f"{passes(('o = a(p); big = 65520.0;', 'o:f16 big:f16'))} {files('input', a=a)}"
        self.check(f"{options} --variant tuned", 3)
        for case in cases():
            np.testing.assert_array_equal(dumped(case)["o"], a.astype(np.float16))
            self.assertTrue(np.isposinf(dumped(case)["big"]).all())
        self.check(f"{passes(('o = a(p);', 'o:f32'))} --input a:f16=a.npy {ONE_CASE}", 3)
        np.testing.assert_array_equal(dumped(cases()[0])["o"], a.astype(np.float16))
        self.assertIn("a.npy: values rounded to f16.", record()["notes"])

    def test_a_half_may_be_one_step_off_and_no_more(self):
        options = f"{passes(('o = 1.5;', 'o:f16'))} --shape 3 {ONE_CASE}"
        self.check(f"{options} {files('expect', o=[1.5, 1.5, 1.5 + 2**-10])}")
        self.check(f"{options} {files('expect', o=[1.5, 1.5, 1.5 + 2**-9])}", 1)
        self.assertIn("o: index 2 is 1.5 ", cases()[0]["reason"])

    def test_an_image_gives_vectors_of_its_channels(self):
        pixels = self.random.integers(0, 256, (3, 5, 4), np.uint8)
        Image.fromarray(pixels).save("photo.png")
        self.check(f"{passes(('o = a(p);', 'o:f32x4'))} --input a:f32x4=photo.png "
                   f"{files('expect', o=pixels / 255)} {ONE_CASE}")

    def test_a_loop_that_is_cut_short_in_any_pass_or_step_is_unsupported(self):
        # The loop is long in the fourth step alone.
        options = passes(("while (n < (u(p) == 3 ? most : 2)) n++;", "n:i32"),
                         ("next = u(p) + min(n(p), 1);", "next:i32"))
        options += f" --feed u=next --steps 6 {files('input', u=[9, 0])} {files('expect', next=[15, 6])}"
        self.assert_passes_everywhere(f"{options} --set most=60000 --variant tuned")
        if not all("llvmpipe" in device["name"] for device in record()["devices"]):
            self.skipTest("only llvmpipe and lavapipe are known to cap loops")
        self.check(f"{options} --set most=70000 --variant tuned", 3)
        self.assertEqual(set(statuses()), {"unsupported"})

    def test_globals_start_afresh_and_errors_name_their_file_in_every_pass(self):
        options = f"{passes(('t = 2u;', 't:u32'), ('', 'o:u32'))} --shape 9"
        Path("1.glsl").write_text("uint s = 1u; void thread(ivec3 p) { s *= 3u; o = s + t(p); }")
        self.check(f"{options} {files('expect', o=[5] * 9)} {ONE_CASE}")
        for text in "\n\nvoid thread(ivec3 p) { o = t(p) * 2; }", "\n\nvoid thread(ivec3 p) { t = 1u; }":
            Path("1.glsl").write_text(text)
            self.refused(f"run {options} {ONE_CASE} -o out", "1.glsl:3:")

    def listed(self, options):
        self.bench(f"list {options} {ONE_CASE}")
        return [line.split("/") for line in self.out.split()]

    def test_generated_inputs_sweep_as_one_series(self):
        options = f"{passes(('o = a(p);', 'o:f32'))} --input a:f32"
        ids = self.listed(options)
        self.assertEqual([int(parts[5]) for parts in ids], [4**k for k in range(5, 12)])
        self.assertEqual({parts[-1] for parts in ids + self.listed(f"{options} --size 7")}, {ids[0][-1]})
        for more, shape in [("--size 7", (7,)), ("--size 4x3", (3, 4)), ("--shape 2,3", (2, 3)),
                            ("--shape -1,-1 --size 20", (5, 5)), ("--shape -1,-1,2 --size 18", (3, 3, 2)),
                            ("--shape -1,4 --size 9 --dist ramp", (3, 4))]:
            with self.subTest(more):
                self.check(f"{options} {more} {ONE_CASE}", 3)
                arrays = dumped(cases()[0])
                self.assertEqual(arrays["a"].shape, shape)
                np.testing.assert_array_equal(arrays["o"], arrays["a"])
        np.testing.assert_array_equal(arrays["a"].flat, np.arange(12))

    def test_the_default_sweep_ends_at_the_limit_on_inputs(self):
        inputs = " ".join(f"--input {name}:f32x4" for name in "abcdefgh")
        self.bench(f"run {passes(('o = h(p).x;', 'o:f32'))} {inputs} {ONE_CASE} --filter */1024/* {BRIEFLY} -o out")
        self.assertEqual(statuses(), ["unchecked"])

    def test_each_difference_makes_another_id(self):
        options = f"{passes(('t = a(p) + b(p);', 't:f32'), ('o = t(p);', 'o:f32'))} --size 8"
        inputs = "--input a:f32 --input b:f32"
        hashes = [self.listed(f"{options} {more}")[0][-1] for more in [
            inputs, "--input a:f32 --input b:f16", f"{inputs} --shape -1,2", f"{inputs} --feed a=o",
            f"{inputs} --feed a=t", f"{inputs} --feed b=o", f"{inputs} --reduce t:sum",
            f"{inputs} --reduce t:max", f"{inputs} --reduce o:sum"]]
        self.assertEqual(len(set(hashes)), len(hashes))

    def test_the_command_in_a_record_runs_that_case_again(self):
        options = passes(("t = w(0) * u(p);", "t:f32x2"), ("next = t(p).yx; top = next.x;", "next:f32x2 top:f32"))
        self.bench(f"run {options} --input u:f32x2 {files('input', w=np.float32([3]))} --size 4x3,4x5 --seed 9 "
                   f"--feed u=next --steps 2 --submit each --reduce top:max {ONE_CASE} {BRIEFLY} -o out")
        case = cases()[1]
        words = shlex.split(case["reproduce"])
        self.bench(f"{shlex.join(words[words.index('gpgpu-bench') + 1:])} {BRIEFLY} -o again")
        self.assertEqual([(other["id"], other["input_hash"]) for other in cases("again")],
                         [(case["id"], case["input_hash"])])

    def test_what_does_not_go_together_is_refused(self):
        two = passes(("t = a(p);", "t:f32"), ("o = t(p);", "o:f32"))
        files("input", a=np.float32([1, 2, 3]), big=np.float32([1e5]))
        given, generated = f"{two} --input a=a.npy", f"{two} --input a:f32"
        for options, phrase in [
            (f"--output x:f32 {given}", "belongs to the --kernel before it, and x:f32 has none"),
            (f"{given} --kernel 0.glsl", "--kernel 0.glsl needs an --output"),
            (f"{given} --output t:f32", "the name t is given twice"),
            (f"{given} --set t_size=1", "the size of --output t"),
            (f"--kernel 0.glsl --output dot:f32 {given}", "dot is a function of GLSL"),
            (" ".join(f"--kernel 0.glsl --output o{i}:f32" for i in range(17)), "at most 16 passes"),
            (f"{given} --steps 2", "a kernel with --feed"),
            (f"{given} --submit each", "a kernel with --feed"),
            (f"{given} --seed 2", "--seed applies to none"),
            (f"{given} --feed o=a", "an --input's name and then an --output's"),
            (f"{given} --feed a", "an --input's name and then an --output's"),
            (f"{given} --feed a=x", "--feed names x, but no --output does"),
            (f"{given} --feed a=o --feed a=t", "twice for a"),
            (f"{given} --feed a=o --reduce o:sum", "o, which is reduced"),
            (f"{given} --feed a=o --shape 4", "the input a has the shape (1, 1, 3)"),
            (f"{given} --output i:i32 --feed a=i", "a is f32 and i is i32"),
            (f"{given} --reduce o:mean", "sum, min or max"),
            (f"{given} --reduce a:sum", "--reduce names a, but no --output does"),
            (f"{given} --reduce o:sum --reduce o:max", "twice for o"),
            (f"{given} --output v:f32x2 --reduce v:sum", "f32, u32 or i32, and v is f32x2"),
            (f"{given} --reduce o:sum --expect o=a.npy", "reduced to one value"),
            (f"{given} --feed a=o --steps 1,2 --expect o=a.npy", "--expect holds for one"),
            (f"{given} --input b", "a file, as in b=data.npy, or a type"),
            (f"{given} --input b:f32x4=a.npy", "a last axis of 4"),
            (f"{given} --input b:f16=big.npy", "f16 ends at 65504"),
            (f"{given} --set c:f16=1", "32-bit number"),
            (f"{generated} --shape 4 --size 8", "a side of -1 in --shape follows --size"),
            (f"{given} --input b:f32 --size 1K", "fixed, by its first --input"),
            (f"{generated} --expect o=a.npy", "not the outputs' shape"),
            (f"{generated} --input b:f32x4 --size 2^27", "1 GiB of inputs"),
            ("--feed a=o", "go with --kernel"),
        ]:
            with self.subTest(options):
                self.refused(f"list {options}", phrase)
