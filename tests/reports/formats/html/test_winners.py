"""Each winner in a card leads to a command that exports it, and that works as it is copied."""

import os
import shlex
import subprocess
from pathlib import Path

import numpy
from pages import PHONE, PageTest, click, copied, each, find
from support import BRIEFLY, GPU_BACKENDS, PROGRAM, needs_gles

STORED = Path(__file__).resolve().parents[3] / "compatibility/format-1"
ODD_NAME = "it's <b>$(touch x) --fps=3 gpgpu-bench run \t.npy"
TUNED = f"--variant tuned {BRIEFLY}"


class Winners(PageTest):
    def follow(self, link=".resident .winner"):
        """Gives the export commands of the case that it leads to."""
        click(link)
        return each(".linked .export", "e.textContent")

    def exported(self, command):
        """Gives the README of the folder that it writes."""
        path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        shell = subprocess.run(["bash", "-c", command], env=os.environ | {"PATH": path},
                               capture_output=True, text=True, check=False)
        self.assertEqual(shell.returncode, 0, f"{command}\n{shell.stderr}")
        return Path(command.split()[-1], "README.md").read_text()

    def test_every_winner_is_a_link(self):
        self.open("sweep")
        unlinked = each(".verdict .scroll td:is(:nth-child(2), :nth-child(3)):not(:has(.winner))", "e.textContent")
        self.assertEqual(set(unlinked), {"not measured"})

    def test_each_link_leads_to_the_commands_of_its_own_backend_and_testbed(self):
        self.bench(f"run --workload reduce --backend {GPU_BACKENDS[-1]} --size 100,200 {TUNED} -o now")
        self.bench(f"report now {STORED}/run -o out")
        self.visit("out/report.html")
        links = each(".winner", "[e.textContent, e.getAttribute('href')]")
        self.assertEqual({link.partition("-")[0] for _, link in links}, {"#case", "#case2"})
        for name, link in links:
            commands = each(f"[id='{link[1:]}'] .export", "e.textContent")
            self.assertEqual([shlex.split(command)[-3] for command in commands],
                             ["c"] if name == "vulkan" else ["c", "web"])
            self.assertIn(f"--backend {name} ", commands[0])

    def test_a_file_of_any_name_is_exported_without_the_options_of_timing(self):
        numpy.save(ODD_NAME, numpy.arange(777, dtype=numpy.uint32))
        self.bench(f"run --workload histogram --input {shlex.quote(ODD_NAME)} --fps 1000 --cache warm "
                   f"--backend {GPU_BACKENDS[0]} {TUNED} -o out")
        self.visit("out/report.html", width=PHONE)
        commands = self.follow()
        self.assertEqual(copied(".linked .export + .copy"), commands[0])
        self.assertEqual(each(".linked b", "e.textContent"), [])
        self.assert_fits()
        for command in commands:
            self.assertIn("777", self.exported(command))
        self.assertFalse(Path("x").exists())

    def test_a_kernel_is_exported_at_the_largest_size_of_its_row(self):
        Path("my kernel.glsl").write_text("void thread(ivec3 p) { twice = c * a(p); }\n")
        self.bench("run --kernel 'my kernel.glsl' --input a:f32 --set c=2.0 --output twice:f32 "
                   f"--size 100,300 --backend {GPU_BACKENDS[-1]} {TUNED} -o out")
        self.visit("out/report.html")
        self.assertRegex(self.exported(self.follow()[0]), r"`twice`.*float\[300\]")

    @needs_gles
    def test_a_winner_of_the_first_release_is_exported(self):
        self.bench(f"report {STORED}/run -o out")
        self.visit("out/report.html")
        commands = self.follow(".verdict:last-child .resident td:nth-child(3) .winner")
        self.assertIn(find(".verdict:last-child h3").text.split()[0], self.exported(commands[1]))
