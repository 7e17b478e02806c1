#include "tests/fuzz/fuzz.h"

#include <glib/gstdio.h>

static char *folder;

static void remove_fuzz_folder(void)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

const char *fuzz_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("fuzz-XXXXXX", NULL);
        if (!folder || atexit(remove_fuzz_folder) != 0)
            g_error("cannot make a folder to work in");
    }
    return folder;
}

char *fuzz_file(const char *name, const uint8_t *bytes, size_t size)
{
    char *path = g_build_filename(fuzz_folder(), name, NULL);
    g_remove(path);
    if (!g_file_set_contents_full(path, size ? (const char *)bytes : "", (gssize)size,
                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        g_error("cannot write %s", path);
    return path;
}

void assert_refusal_is_clear(gboolean refused, const GError *error)
{
    g_assert(refused == (error != NULL));
    g_assert(!error || (*error->message && !strchr(error->message, '\n')));
}
