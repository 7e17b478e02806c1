// Stands in for libFuzzer in an ordinary build: gives a harness each file of a corpus.
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    g_autoptr(GDir) entries = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    size_t inputs = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries)); inputs++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *bytes = NULL;
        size_t size = 0;
        fprintf(stderr, "%s\n", path);
        if (!g_file_get_contents(path, &bytes, &size, NULL))
            return EXIT_FAILURE;
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    }
    return inputs > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
