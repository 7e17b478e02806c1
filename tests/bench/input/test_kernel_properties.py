"""A kernel means the same on every backend and variant, or all refuse it with its file and line.

Kernels are generated together with Python that does the same. TEST_SEED gives other ones.
"""

import os
import random
import re
from pathlib import Path

import numpy as np

from support import GPU_BACKENDS, ProgramTest, cases, needs_vulkan

SEED = int(os.environ.get("TEST_SEED", "1"))
BACKENDS = GPU_BACKENDS + ["gles-compute"] * ("fragment" in GPU_BACKENDS)
SHAPE = (3, 7)
MASK = 2**32 - 1

# Words of other GLSL versions, of drivers and of the wrappers, and swizzles.
AWKWARD = """shared filter sample half buffer uniform layout input double precise
texture ldexp fwidth barrier main result values values_at count invocation gather locate place
out0 color0 first_tile first_invocation relayed_pixel_size store_quad values_texture to_color WORDS
ELEMENTS FIELDS COMPUTE LANES CONSTANTS OUTPUTS DECLARE WRITE SOFTWARE CAPPED VULKAN KERNEL_INPUT
kernel_i kernel_0 kernel_reset u_thread probe_rounds at_ k f x rgb st in out""".split()
BUILT_INS = "step length distance sign min clamp floatBitsToUint".split()
COMMENTS = ["", "", "", " // C:\\dir\\ ", " // caf\u00e9 \u00d7 2", " /* for (;;) *\uff0f */",
            " // goes on \\\nthis is no code", " /* two\nlines */", "\t"]

# A declaration of a global, a part of it that can be assigned, and that part's first value.
GLOBALS = [
    ("uint {g} = 7u;", "{g}", 7),
    ("highp uint {g};", "{g}", 0),
    ("uint {h} = 1u, {g} = max(5u, 2u);", "{g}", 5),
    ("uint {h}[2], {g};", "{g}", 0),
    ("uint {g}[] = uint[](3u, 4u);", "{g}[1]", 4),
    ("uint[1 + 2] {g};", "{g}[2]", 0),
    ("uvec2 {g} = uvec2(8u, 9u);", "{g}.y", 9),
    ("struct {h} {{ float y; uint {g}; }} {g} = {h}(1.0, 6u);", "{g}.{g}", 6),
    ("struct {h} {{ uint z, {g}[2]; }};\n{h} {g}[2];", "{g}[1].{g}[1]", 0),
    ("struct {{ mat2 y; uvec3 {h}; }} {g};", "{g}.{h}.z", 0),
    ("#define {h}(name, value) uint name = value\n{h}({g}, 11u);", "{g}", 11),
    ("#if GL_ES && !defined({h})\nuint {g} = 2u;\n#else\nuint {g} = 3u;\n#endif", "{g}", 2),
]
# Each runs {body} {n} times, for an n of 1 or more.
LOOPS = [
    "for (uint {i} = 0u; {i} < {n}; {i}++) {{ {body} }}",
    "for /* each */ (uint {i}; {i} < {n}; {i}++) {{ {body} }}",
    "uint {i} = {n}; while // down\n({i} > 0u) {{ {body} {i}--; }}",
    "uint {i}; do {{ {body} }} while (++{i} < {n});",
    "\n#define {m} \\\n  fo\\\nr\n{m} (uint {i} = {n}; {i} > 0u; {i}--) {{ {body} }}",
]


class Kernel:
    """`lines` are GLSL, and `python` the body of a function of one element that does the same."""

    def __init__(self, chance, globals_, loops):
        self.chance = chance
        self.names = chance.sample(AWKWARD, len(AWKWARD))
        self.input, self.function, self.macro, self.position = (self.names.pop() for _ in range(4))
        self.outputs = [self.names.pop(), chance.choice(BUILT_INS)]
        self.constant = self.names.pop()
        self.variables = {self.outputs[0]: "v[0]", self.outputs[1]: "v[1]"}
        self.first_values = [0, 0]
        self.lines, self.python = [], []
        for declaration, part, value in globals_:
            names = {"g": self.names.pop(), "h": self.names.pop()}
            self.lines.append(declaration.format(**names))
            self.variables[part.format(**names)] = f"v[{len(self.first_values)}]"
            self.first_values.append(value)
        self.lines += [f"#define {self.macro}(left, right) ((left) * 31u + (right))",
                       f"uint {self.function}(in uint _v) {{ return _v ^ _v >> 3; }}",
                       f"void thread(ivec3 {self.position})", "{"]
        for variable in self.variables:
            self.add(*self.update(variable))
        for loop in loops:
            self.add_loop(loop)
        self.add_return()
        for variable, twin in self.variables.items():
            self.add(f"{self.outputs[0]} += {variable};", f"v[0] = (v[0] + {twin}) & MASK")
        self.lines.append("}")

    def add(self, glsl, python):
        self.lines.append(glsl)
        self.python.append(python)

    def expression(self, depth=2):
        if depth == 0:
            p = self.position
            return self.chance.choice([
                *self.variables.items(), (self.constant, "12345"), (f"uint({p}.x)", "x"),
                (f"{self.input}({p})", "int(a[y, x])"),
                (f"{self.input}({p}.x - 1, {p}.y)", "int(a[y, max(x - 1, 0)])")])
        (a, twin_a), (b, twin_b) = self.expression(depth - 1), self.expression(depth - 1)
        glsl, python = self.chance.choice([
            (f"({a} - {b})", f"{twin_a} - {twin_b}"), (f"min({a}, {b})", f"min({twin_a}, {twin_b})"),
            (f"{self.macro}({a}, {b})", f"{twin_a} * 31 + {twin_b}"),
            (f"{self.function}({a})", f"{twin_a} ^ {twin_a} >> 3")])
        return glsl, f"(({python}) & MASK)"

    def update(self, variable):
        glsl, python = self.expression()
        twin = self.variables[variable]
        return (f"{variable} = {variable} * 3u + 1u + {glsl};",
                f"{twin} = ({twin} * 3 + 1 + {python}) & MASK")

    def add_loop(self, loop):
        body, twin = self.update(self.chance.choice(list(self.variables)))
        # One count for every element, as llvmpipe 22.3 miscompiles some loops that diverge.
        count = f"({self.input}(0, 0) % 40u + 1u)"
        self.add(loop.format(i=self.names.pop(), m=self.names.pop(), n=count, body=body),
                 f"for _ in range(a[0, 0] % 40 + 1): {twin}")

    def add_return(self):
        remainder = f"{self.input}({self.position}) % 3u"
        glsl = self.chance.choice([
            f"if ({remainder} == 0u) return;",
            f"switch ({remainder}) {{ case true ? 0 : 1: return; case 2u: default: break; }}"])
        self.add(glsl, "if a[y, x] % 3 == 0: return")

    def save(self):
        """Writes the kernel, its input and its references, and returns the options for them."""
        text = "".join(line + self.chance.choice(COMMENTS) + "\n" for line in self.lines)
        Path("k.glsl").write_text(text, self.chance.choice(["utf-8", "utf-8-sig"]),
                                  newline=self.chance.choice(["\n", "\r\n"]))
        a = np.random.default_rng(self.chance.getrandbits(32)).integers(0, MASK, SHAPE, np.uint32)
        scope = {"a": a, "MASK": MASK}
        exec("\n    ".join(["def thread(v, y, x):", *self.python]), scope)
        expected = np.zeros((2, *SHAPE), np.uint32)
        for y, x in np.ndindex(SHAPE):
            values = list(self.first_values)
            scope["thread"](values, y, x)
            expected[:, y, x] = values[:2]
        np.save("a.npy", a)
        options = f"--kernel k.glsl --input {self.input}=a.npy --set {self.constant}=12345u"
        for k, name in enumerate(self.outputs):
            np.save(f"{k}.npy", expected[k])
            options += f" --output {name}:u32 --expect {name}={k}.npy"
        return options


# Lines that some compiler takes, to go in thread()...
UNPORTABLE_STATEMENTS = [
    "uint made = uint(gl_FragCoord.x);", "int made = gl_VertexID;",
    "uint made = gl_GlobalInvocationID.x;", "mediump float made = 1.0;", "double made;",
    "float made[2][2];", "float[2] made, more[2];", "int made = 2 \u00d7 3;", "int made = 1 \\ \n;",
    "switch (1) { case 0: break; default: }", "int made = 1" + " + 1" * 5000 + ";",
]
# ...or before it...
UNPORTABLE_DECLARATIONS = [
    "#version 300 es", "#extension GL_EXT_gpu_shader5 : enable", "precision mediump float;",
    "uniform float made;", "in float made;", "layout(location = 1) out vec4 made;",
    "shared uint made;", "#if SOFTWARE\n#endif", "#include \"common/hash.glsl\"", "}", "/* open",
    "int made(); int unused() { return made(); }",
]
# ...and those that it takes a compiler to tell.
ILL_TYPED_STATEMENTS = [
    "float made = 1.0 * 2;", "uint made = 1;", "int made = bitCount(3);", "discard;",
    "float made = dFdx(1.0);", "float made = fma(1.0, 2.0, 3.0);", "float made = 1.0lf;",
    "int made = mix(1, 2, true);", "int made[2] = {1, 2};", "int made = RELAYS_UNIFORMS;",
]
ILL_TYPED_DECLARATIONS = [
    "float made = 1.0; float more = made;", "float round(float made) { return made; }",
    "int made(int n) { return n > 0 ? made(n - 1) : 0; }",
]


class KernelProperties(ProgramTest):
    def setUp(self):
        super().setUp()
        self.chance = random.Random(SEED)

    def assert_means_the_same(self, kernel):
        options = kernel.save()
        with self.subTest(seed=SEED, options=options, kernel=Path("k.glsl").read_text()):
            self.bench(f"check {options} --backend {','.join(BACKENDS)} --validate -o out")
            self.assertEqual({(case["backend"], case["status"]) for case in cases()},
                             {(backend, "pass") for backend in BACKENDS})

    def test_every_form_of_global_starts_each_element_afresh(self):
        # Zeroing an array takes a loop, which would hide the variants of four elements.
        forms = self.chance.sample(GLOBALS, len(GLOBALS))
        arrays = [form for form in forms if re.search(r"\[[^]]", form[0])]
        others = [form for form in forms if form not in arrays]
        for globals_ in others[::2], others[1::2], arrays:
            self.assert_means_the_same(Kernel(self.chance, globals_, []))

    def test_every_form_of_loop_runs_in_full(self):
        for loops in LOOPS[:2], LOOPS[2:4], LOOPS[4:]:
            self.assert_means_the_same(Kernel(self.chance, self.chance.sample(GLOBALS, 2), loops))

    def assert_refused(self, statements, declarations):
        for fault in statements + declarations:
            kernel = Kernel(self.chance, self.chance.sample(GLOBALS, 2), [])
            body = kernel.lines.index("{")
            kernel.lines.insert(self.chance.randrange(body + 1, len(kernel.lines))
                                if fault in statements else body - 1, f"/*here*/{fault}")
            options = kernel.save()
            text = Path("k.glsl").read_text()
            if fault == "/* open":
                Path("k.glsl").write_text(text[:text.index(fault)] + fault)
            line = text[:text.index("/*here*/")].count("\n") + 1
            command = self.chance.choice(["run", "check", "ab --base absent --new absent"])
            with self.subTest(fault, seed=SEED, options=options, kernel=text):
                self.refused(f"{command} {options} --backend {self.chance.choice(BACKENDS)} -o out",
                             f"k.glsl:{line}: ")
                self.assertEqual(self.err.count("\n"), 1)

    def test_what_only_some_backends_have_is_refused_at_its_line(self):
        self.assert_refused(UNPORTABLE_STATEMENTS, UNPORTABLE_DECLARATIONS)

    @needs_vulkan
    def test_what_is_not_glsl_es_300_is_refused_at_its_line(self):
        self.assert_refused(ILL_TYPED_STATEMENTS, ILL_TYPED_DECLARATIONS)
