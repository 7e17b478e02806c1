"""The webgpu backend: each algorithm, users' kernels, and what may go wrong with a device."""

import json

from browsers import BRIEFLY, HERE, WEBGL, WEBGPU, ChromiumTest, statuses

START = """return (async (args, texts) => {
    const { startCommand } = await import("./runtime/program.js");
    const files = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, new Blob([text])]));
    let output = "";
    const result = await startCommand({ args, files, onOutput: (text) => (output += text) }).done;
    return [result.status, output, new TextDecoder().decode(result.files.get("results.json"))];
})(...arguments)"""
OPS = "axpy,primes,life,pipeline,sum,pi,inclusive,compact,count,channels,bilinear,heatmap,particles"
COPY = "--workload map --op copy --type u32 --backend webgpu --variant textbook --size 3"


class Algorithms(ChromiumTest):
    flags = WEBGL + WEBGPU

    def test_each_passes_unless_it_needs_what_wgsl_lacks(self):
        record = self.command(f"check --backend webgpu --op {OPS} --size 4099 --type u32,f32,rgba8 "
                              "--limits minimum -j 2")
        (device,) = record["devices"]
        self.assertEqual((device["kind"], device["capabilities"]["maxBufferSize"]), ("software", 2**28))
        self.assertEqual({case["op"] for case in record["cases"]}, set(OPS.split(",")))
        for case in record["cases"]:
            is_lacking = case["variant"] in ("lookback", "stalled") and case["type"] == "f32"
            with self.subTest(case["id"]):
                self.assertEqual(case["status"], "unsupported" if is_lacking else "pass", case.get("reason"))
                self.assertEqual("WGSL lacks" in case.get("reason", ""), is_lacking)


class Kernels(ChromiumTest):
    flags = WEBGL + WEBGPU

    def run_kernel(self, text, options, status):
        self.open()
        self.browser.set_script_timeout(120)
        found, self.output, record = self.script(
            START, f"{options} --kernel k.glsl --shape 13 --variant textbook".split(), {"k.glsl": text})
        self.assertEqual(found, status, self.output)
        return record and json.loads(record)

    def test_every_built_in_function_agrees_with_webgl(self):
        outputs = " ".join(f"--output {name}:f32" for name in ("first", "second", "third", "fourth"))
        record = self.run_kernel((HERE / "built_ins.glsl").read_text(),
                                 f"run --backend fragment,webgpu {BRIEFLY} --tolerance 1e-3 {outputs}", 0)
        self.assertEqual(statuses(record), ["unchecked"] * 2)

    def test_an_error_has_its_file_and_line(self):
        self.run_kernel("void thread(ivec3 p)\n{\n    y = 1.0 + p.x;\n}\n",
                        "run --backend webgpu --output y:f32", 2)
        self.assertRegex(self.output, r"k\.glsl:3: .*operand")

    def test_what_wgsl_cannot_say_is_unsupported(self):
        record = self.run_kernel("void thread(ivec3 p) { y = min(float(p.x), 1.0 / 0.0); }",
                                 "check --backend webgpu --output y:f32", 3)
        self.assertEqual(statuses(record), ["unsupported"])
        self.assertRegex(record["cases"][0]["reason"], "no translation to WGSL.*inf")


class Faults(ChromiumTest):
    flags = WEBGL + WEBGPU

    def test_each_costs_one_case(self):
        for fault, phrase in (("lost-device", "device was lost"), ("invalid-call", "validation error"),
                              ("full-device", "out-of-memory error")):
            with self.subTest(fault):
                self.server.fault = fault
                record = self.command(f"check {COPY} --dist uniform,constant,ramp", 1)
                self.assertEqual(statuses(record), ["pass", "error", "pass"])
                self.assertIn(phrase, record["cases"][1]["reason"])


class WithoutWebGPU(ChromiumTest):
    def test_the_rest_runs_with_a_note_and_no_translator_loads(self):
        record = self.command("check --op copy --type u32 --variant tuned --size 3")
        self.assertEqual({case["backend"] for case in record["cases"] if case["status"] == "pass"},
                         {"fragment", "feedback", "scatter", "cpu"})
        self.assertIn("offers no WebGPU", " ".join(record["notes"]))
        self.assertNotRegex(json.dumps(record).lower(), "vulkan|gles-compute")
        self.assertEqual([path for path in self.server.requests if "translator" in path], [])
