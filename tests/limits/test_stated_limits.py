"""Each limit in docs/limits.md admits its greatest value, and refuses the next."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from confinement import ON_CPU, ConfinedTest


def numbers(count):
    return ",".join(map(str, range(1, count + 1)))


def save_claiming_size(name, width, height):
    """Saves a tiny image whose header claims another size."""
    Image.new("L", (8, 8)).save(name)
    data = bytearray(Path(name).read_bytes())
    if name.endswith(".png"):
        data[16:24] = struct.pack(">II", width, height)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    else:
        struct.pack_into(">HH", data, data.index(b"\xFF\xC0") + 5, height, width)
    Path(name).write_bytes(data)


class StatedLimits(ConfinedTest):
    def expect_refusal_everywhere(self, options, phrase):
        for command in ["list", "run -o out", "check -o out", "tune -o out/tuning.json"]:
            with self.subTest(command=command, options=options[:60]):
                self.refused_in_a_line(f"{command} {options}", phrase)
                self.assertEqual(list(Path().glob("out/*")), [])

    def test_numbers(self):
        for option, greatest, past, phrase in [
            ("--size", "2^28", "268435457", "1 to 2^28"),
            ("--size", "1..2^28", "1..2^64", "1 to 2^28"),
            ("--size", "16384x16384", "4294967296x4294967296", "1 to 2^28"),
            ("--bins", "65536", "65537", "1 to 65536"),
            ("--grid", "16384x1", "16385x1", "1 to 16384"),
            ("--grid", "4000x4000", "4001x4000", "16000000 cells"),
            ("--range", "0:1e300", "0:1e301", "1e+300"),
            ("--seed", "4294967295", "4294967296", "0 to 4294967295"),
            ("--runs", "100000", "100001", "1 to 100000"),
        ]:
            self.bench(f"list {option} {greatest}")
            self.expect_refusal_everywhere(f"{option} {past}", phrase)

    def test_extent(self):
        np.save("points.npy", np.float64([[1, 1]]))
        options = "--workload splat --input points.npy --extent"
        self.bench(f"list {options} -1e300:1e300,0:2")
        self.expect_refusal_everywhere(f"{options} -1e301:1e300,0:2", "1e+300")

    def test_bounds_of_a_file(self):
        np.save("greatest.npy", np.float64([[-1e300, 0], [1e300, 1]]))
        np.save("past.npy", np.float64([[0, 0], [1e301, 1]]))
        for options in ["--workload histogram", "--workload splat --extent auto"]:
            self.bench(f"list {options} --input greatest.npy")
            self.expect_refusal_everywhere(f"{options} --input past.npy", "limit of 1e+300")

    def test_cases(self):
        options = f"{ON_CPU} --op copy --type u32 --size {numbers(200)} --seed"
        self.bench(f"list {options} {numbers(1000)}")
        self.assertEqual(self.out.count("\n"), 200000)
        self.expect_refusal_everywhere(f"{options} {numbers(1001)}", "200000 cases")
        self.expect_refusal_everywhere(f"--seed {numbers(9999)} --bins {numbers(9999)}",
                                       "200000 cases")

    def test_images_are_refused_by_their_header(self):
        for name in ["huge.png", "huge.jpg"]:
            save_claiming_size(name, 16385, 16384)
            self.expect_refusal_everywhere(f"--input {name}", "limit of 268435456 pixels")

    def test_arrays_are_refused_by_their_header(self):
        np.lib.format.open_memmap("sparse.npy", "w+", np.uint8, (2**29 + 1,))
        self.expect_refusal_everywhere("--input sparse.npy", "limit of 536870912 values")
