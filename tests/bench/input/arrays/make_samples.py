"""Fills a folder with files as NumPy and Pillow save them.

Beside each NAME goes NAME.expected: a line with the type and shape, then the words.
"""

import io
import itertools
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

folder = Path(sys.argv[1])
random = np.random.default_rng(1)
HEIGHT, WIDTH = 19, 37


def write(name, content, type_name, shape, words):
    (folder / name).write_bytes(content)
    line = " ".join([type_name, *map(str, shape)]) + "\n"
    (folder / f"{name}.expected").write_bytes(line.encode() + words.tobytes(order="C"))


def write_array(name, array, version=(1, 0)):
    type_name, dtype = {"f": ("f32", "<f4"), "i": ("i32", "<i4")}.get(
        array.dtype.kind, ("u32", "<u4"))
    content = io.BytesIO()
    np.lib.format.write_array(content, array, version)
    write(name, content.getvalue(), type_name, array.shape, array.astype(dtype))


def random_array(dtype, shape):
    if dtype.kind == "f":
        return (random.standard_normal(shape) * 100).astype(dtype)
    if dtype.kind == "b":
        return random.integers(0, 2, shape).astype(dtype)
    limits = np.iinfo(f"{dtype.kind}{min(dtype.itemsize, 4)}")
    return random.integers(limits.min, limits.max, shape, endpoint=True).astype(dtype)


def write_arrays():
    codes = "b1 u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8 longdouble".split()
    for code, order, layout in itertools.product(codes, "LB", "CF"):
        array = random_array(np.dtype(code).newbyteorder(order), (HEIGHT, WIDTH))
        write_array(f"{code}-{order}-{layout}.npy", np.asarray(array, order=layout))
    shapes = [(), (1,), (70, 2), (1, 5, 1, 7), (3, 4, 5, 6, 2), (2, 33, 17)]
    for shape, version in itertools.product(shapes, [1, 2, 3]):
        array = np.asarray(random.standard_normal(shape), order="F")
        write_array(f"shape {shape} format {version}.npy", array, (version, 0))
    write_array("exact.npy", np.float64([0.5, 3, np.nan]))
    halves = np.arange(1 << 16, dtype="<u2").view("<f2")
    write_array("every half.npy", halves[~np.isnan(halves)])
    write_array("données sans extension", np.array([np.inf, -np.inf, np.nan, -0.0, 1e-45, 1e-60]))


def write_image(name, image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    pixels = np.asarray(Image.open(content).convert("RGBA"))
    write(name, content.getvalue(), "rgba8", pixels.shape[:2], pixels)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_raw_png(channels, depth, interlaced):
    """Pillow saves neither interlaced nor 16-bit colour files. These claim a gamma of 1."""
    samples = random.integers(0, 1 << depth, (HEIGHT, WIDTH, channels)).astype(f">u{depth // 8}")
    adam7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2),
             (1, 0, 2, 1)]
    rows = b"".join(b"\0" + row.tobytes()
                    for top, left, down, across in (adam7 if interlaced else [(0, 0, 1, 1)])
                    for row in samples[top::down, left::across])
    colour_type = {1: 0, 2: 4, 3: 2, 4: 6}[channels]
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, depth, colour_type, 0, 0, interlaced)
    chunks = [(b"IHDR", header), (b"gAMA", struct.pack(">I", 100000)),
              (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    content = b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*chunk) for chunk in chunks)

    name = f"{channels}x{depth}-{interlaced}.png"
    if depth == 16:
        values = (samples[..., :3] @ [54, 183, 19] + 128) >> 8 if channels > 2 else samples[..., 0]
        write(name, content, "u32", (HEIGHT, WIDTH), values.astype("<u4"))
        return
    pixels = np.full((HEIGHT, WIDTH, 4), 255, np.uint8)
    pixels[..., :3] = samples[..., :3] if channels > 2 else samples[..., :1]
    if channels % 2 == 0:
        pixels[..., 3] = samples[..., -1]
    write(name, content, "rgba8", (HEIGHT, WIDTH), pixels)


def write_images():
    image = Image.fromarray(random.integers(0, 256, (HEIGHT, WIDTH, 4), np.uint8))
    colour = image.convert("RGB")
    for mode in ["1", "L", "LA", "P", "RGB", "RGBA"]:
        write_image(f"{mode}.PNG", image.convert(mode), "PNG")
    write_image("small palette.png", colour.quantize(4), "PNG", bits=2, transparency=1)
    for form in itertools.product([1, 2, 3, 4], [8, 16], [False, True]):
        write_raw_png(*form)
    write_image("baseline.jpg", colour, "JPEG")
    write_image("progressive.JPEG", colour, "JPEG", progressive=True, subsampling=0)
    write_image("grey jpeg named.png", image.convert("L"), "JPEG")
    image.convert("CMYK").save(folder / "cmyk.jpg")
    np.savez(folder / "archive.npz", np.arange(3))


write_arrays()
write_images()
