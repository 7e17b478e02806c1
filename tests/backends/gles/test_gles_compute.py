"""The opt-in backend: when it runs, and what it does on a device with only GLES 3.1."""

from pathlib import Path

from support import NO_VULKAN, ProgramTest, cases, needs_gles


@needs_gles
class GlesCompute(ProgramTest):
    def listed(self, options):
        self.bench(f"list {options}")
        return {line for line in self.out.split() if "/gles-compute/" in line}

    def test_only_check_takes_it_unasked_and_then_only_in_part(self):
        self.assertFalse(self.listed(""))
        self.assertTrue(self.listed("--backend gles-compute"))
        quick, default, full = (self.listed(f"--level {level}")
                                for level in ("quick", "default", "full"))
        named = self.listed("--level default --backend gles-compute")
        self.assertTrue(set() < quick < default < named < full)
        self.assertEqual(full, self.listed("--level full --backend gles-compute"))
        ops = lambda ids: {id.split("/")[1] for id in ids}
        self.assertGreater(ops(default), {"primes", "life", "pi", "compact", "particles"})

    def test_without_extensions_variants_say_what_they_lack_and_tuned_still_works(self):
        self.bench("check --backend gles-compute --op inclusive --type u32,f32 --size 5000 "
                   "--variant serial,lookback,tuned --disable EXT_texture_buffer,EXT_gpu_shader5 "
                   "--limits minimum --validate -o out", env=NO_VULKAN)
        outcomes = {(case["variant"], case["type"]): case.get("reason", case["status"])
                    for case in cases()}
        self.assertIn("EXT_gpu_shader5", outcomes.pop(("lookback", "f32")))
        self.assertEqual(list(outcomes.values()), ["pass"] * 5)

    def test_its_shader_is_the_kernels_own_file_as_glsl_es(self):
        self.bench("check --backend gles-compute --op sum --type u32 --size 9 --variant textbook "
                   "--dump dump -o out")
        (shader,) = Path("dump").rglob("*.comp")
        self.assertTrue(shader.read_text().startswith("#version 310 es\n"))
        self.assertIn("shared uint tree[LANES];", shader.read_text())
