"""Runs each example that has a C version by the command in its header. The C judges the GPUs, and
NumPy judges both."""

import re
import shutil
from pathlib import Path

import numpy as np

from support import GPU_BACKENDS, ProgramTest, cases

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "kernels"


def tent_blur(pixels, axis):
    places = np.arange(pixels.shape[axis])
    return sum((5 - abs(offset)) / 25 * pixels.take(places + offset, axis, mode="clip")
               for offset in range(-4, 5))


class Examples(ProgramTest):
    def assert_gives(self, example, size, answer, **tolerance):
        shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
        options = " ".join(re.findall(r"^//   +(?:gpgpu-bench run )?(--.*)", Path(example).read_text(), re.M))
        self.bench(f"check {re.sub('--size [^ ]+', '', options)} --size {size} "
                   "--variant textbook,tuned -o out --dump dump")
        self.assertEqual([case["status"] for case in cases()], ["pass"] * (2 * len(GPU_BACKENDS) + 1))
        for case in cases():
            arrays = {path.stem: np.load(path).astype(float) for path in Path("dump", case["id"]).glob("*.npy")}
            for name, expected in answer(**arrays).items():
                np.testing.assert_allclose(arrays[name], expected, err_msg=case["id"], **tolerance)

    def test_separable_blur(self):
        self.assert_gives("blur_rows.glsl", 67 * 67,
                          lambda image, **_: {"blurred": tent_blur(tent_blur(image, 1), 0)}, atol=0.501)

    def test_dot_product(self):
        self.assert_gives("dot.glsl", 40001, lambda a, b, **_: {"total": [a @ b]}, rtol=1e-6)

    def test_jacobi_iteration(self):
        def answer(u, f, **_):
            for _ in range(20):
                u[1:-1, 1:-1] = (u[1:-1, :-2] + u[1:-1, 2:] + u[:-2, 1:-1] + u[2:, 1:-1] + f[1:-1, 1:-1] / 64) / 4
            return {"next": u}

        self.assert_gives("jacobi.glsl", 131 * 131, answer, rtol=1e-5)

    def test_n_body(self):
        def answer(body, velocity, **_):
            for _ in range(4):
                d = body[None, :, :3] - body[:, None, :3]
                strength = body[:, 3] * ((d * d).sum(2) + 0.01) ** -1.5
                velocity[:, :3] += 0.01 * (strength[..., None] * d).mean(1)
                body[:, :3] += 0.01 * velocity[:, :3]
            return {"moved": body, "sped": velocity}

        self.assert_gives("nbody.glsl", 131, answer, atol=1e-6)

    def test_tone_mapping_in_halves(self):
        def answer(hdr, **_):
            colour = 4 * hdr[..., :3]
            hdr[..., :3] = colour / (1 + colour @ [0.2126, 0.7152, 0.0722])[..., None]
            return {"mapped": hdr}

        self.assert_gives("tone_map.glsl", 4 * 67 * 67, answer, rtol=1.01 * 2**-11, atol=2**-24)
