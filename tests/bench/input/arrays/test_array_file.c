// Whole files, as NumPy and Pillow save them and as they get damaged.
#include "tests/bench/input/arrays/support.h"

#include <sys/stat.h>

TestSuite(array_file, .init = enter_empty_folder, .fini = remove_folder);

static const TableRequest one_column = {.min_columns = 1, .max_columns = 1};

static void make_samples(void)
{
    run_python(SOURCE_ROOT "/tests/bench/input/arrays/make_samples.py", ".");
}

static void assert_refused(const char *path, const char *phrase)
{
    GError *error = NULL;
    cr_assert_null(array_file_load(path, &one_column, &error), "%s", path);
    cr_assert(g_str_has_prefix(error->message, path), "%s", error->message);
    assert_refusal(error, phrase);
}

static void assert_loads_as(const char *path, const char *expected_path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ArrayFile) file = array_file_load(path, &one_column, &error);
    cr_assert(file, "%s", error ? error->message : path);

    g_autoptr(GString) loaded = g_string_new(type_name(file->type));
    for (size_t axis = 0; axis < file->shape->len; axis++)
        g_string_append_printf(loaded, " %zu", g_array_index(file->shape, size_t, axis));
    g_string_append_c(loaded, '\n');
    g_string_append_len(loaded, (const char *)file->words, (gssize)(4 * file->count));
    g_autoptr(GBytes) actual = g_bytes_new(loaded->str, loaded->len);
    g_autoptr(GBytes) expected = read_whole(expected_path);
    cr_expect(g_bytes_equal(actual, expected), "%s", path);
}

Test(array_file, reads_what_numpy_and_pillow_read)
{
    make_samples();
    size_t samples = 0;
    g_autoptr(GDir) entries = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (!g_str_has_suffix(name, ".expected"))
            continue;
        g_autofree char *path = g_strndup(name, strlen(name) - strlen(".expected"));
        assert_loads_as(path, name);
        samples++;
    }
    cr_assert_geq(samples, 98);
}

Test(array_file, notes_lost_precision_only)
{
    make_samples();
    const char *luma = "each 16-bit pixel is read as its luma, without colour or alpha";
    const char *notes[][2] = {{"f8-L-C.npy", "float64 narrowed to f32"},
                              {"3x16-True.png", luma},
                              {"2x16-False.png", luma},
                              {"1x16-False.png"},
                              {"exact.npy"},
                              {"f2-L-C.npy"},
                              {"i8-L-C.npy"},
                              {"RGB.PNG"}};
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        g_autoptr(ArrayFile) file = array_file_load(notes[i][0], &one_column, NULL);
        cr_expect_eq(g_strcmp0(file->note, notes[i][1]), 0, "%s", notes[i][0]);
    }
}

Test(array_file, refuses_a_file_cut_short_anywhere)
{
    make_samples();
    const char *paths[] = {"u2-B-F.npy", "3x8-True.png", "baseline.jpg", "progressive.JPEG"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GBytes) whole = read_whole(paths[i]);
        for (size_t size = strlen("\x93NUMPY"); size < g_bytes_get_size(whole); size++) {
            g_autofree uint8_t *start = g_memdup2(g_bytes_get_data(whole, NULL), size);
            GError *error = NULL;
            cr_assert_null(array_file_decode(start, size, &error), "%s at %zu", paths[i], size);
            assert_refusal(error, "truncated");
        }
    }
}

Test(array_file, refuses_a_png_with_a_flipped_bit)
{
    make_samples();
    size_t size = 0;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(read_whole("RGB.PNG"), &size);
    bytes[size / 2] ^= 1;
    GError *error = NULL;
    cr_assert_null(array_file_decode(bytes, size, &error));
    assert_refusal(error, "PNG");
}

Test(array_file, refuses_huge_images_by_their_headers)
{
    run_python("-c",
               "import struct, zlib\n"
               "header = b'IHDR' + struct.pack('>IIB4x', 16385, 16384, 8)\n"
               "open('huge.png', 'wb').write(b'\\x89PNG\\r\\n\\x1a\\n\\0\\0\\0\\x0d' + header\n"
               "    + struct.pack('>II', zlib.crc32(header), 9) + b'IDAT')\n"
               "from PIL import Image\n"
               "Image.new('L', (3, 5)).save('huge.jpg')\n"
               "small = open('huge.jpg', 'rb').read()\n"
               "open('huge.jpg', 'wb').write(small.replace(b'\\0\\5\\0\\3', b'zzzz', 1))");
    assert_refused("huge.png", "268435456 pixels");
    assert_refused("huge.jpg", "268435456 pixels");
}

Test(array_file, says_what_to_do_with_other_kinds_of_file)
{
    make_samples();
    g_file_set_contents("prose.npy", "Dear reader", -1, NULL);
    g_file_set_contents("photo.gif", "GIF89a\1\2", -1, NULL);
    g_file_set_contents("data.npy.gz", "\x1F\x8B\x08", -1, NULL);
    g_file_set_contents("empty.npy", "", 0, NULL);
    assert_refused("archive.npz", "unzip");
    assert_refused("cmyk.jpg", "convert it to RGB");
    assert_refused("prose.npy", "is not a number");
    assert_refused("photo.gif", "not a .npy, PNG or JPEG");
    assert_refused("data.npy.gz", "gunzip");
    assert_refused("empty.npy", "empty");
}

Test(array_file, refuses_what_is_no_file)
{
    cr_assert_eq(mkfifo("queue", 0600), 0);
    assert_refused("missing.npy", "No such file");
    assert_refused(".", "folder");
    assert_refused("queue", "pipe");
}

Test(array_file, saves_arrays_that_numpy_loads)
{
    const uint32_t words[] = {0x04030201, 0xFFFFFFFF, 0x3FC00000, 3, 4, 5};
    cr_assert(npy_save("u32", TYPE_U32, words, (size_t[]){2, 3}, 2, NULL));
    cr_assert(npy_save("i32", TYPE_I32, words, (size_t[]){2}, 1, NULL));
    cr_assert(npy_save("f32", TYPE_F32, words + 2, NULL, 0, NULL));
    cr_assert(npy_save("rgba8", TYPE_RGBA8, words, (size_t[]){1, 2}, 2, NULL));
    run_python("-c", "import numpy\n"
                     "def check(path, dtype, values):\n"
                     "    array = numpy.load(path)\n"
                     "    assert array.dtype == dtype and array.tolist() == values, array\n"
                     "check('u32', 'u4', [[0x04030201, 0xFFFFFFFF, 0x3FC00000], [3, 4, 5]])\n"
                     "check('i32', 'i4', [0x04030201, -1])\n"
                     "check('f32', 'f4', 1.5)\n"
                     "check('rgba8', 'u1', [[[1, 2, 3, 4], [255, 255, 255, 255]]])");
}

Test(array_file, names_a_file_that_it_cannot_save)
{
    g_autoptr(GError) error = NULL;
    cr_assert_not(npy_save("missing/out.npy", TYPE_U32, (uint32_t[]){1}, NULL, 0, &error));
    cr_assert(strstr(error->message, "missing/out.npy"));
}
