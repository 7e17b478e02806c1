#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>

static char *folder;

void enter_empty_folder(void)
{
    folder = g_dir_make_tmp("gpgpu-bench-XXXXXX", NULL);
    cr_assert(folder && g_chdir(folder) == 0);
}

void remove_folder(void)
{
    g_autoptr(GDir) entries = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(entries));)
        g_remove(name);
    g_rmdir(folder);
    g_free(folder);
}

char *write_text(char *name, const char *text)
{
    cr_assert(g_file_set_contents(name, text, -1, NULL));
    return name;
}
