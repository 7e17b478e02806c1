// Where every output meets the file system.
#include "reports/formats/formats.h"

#include <errno.h>

bool write_output(const char *folder, const char *name, GString *text, GError **error)
{
    g_autoptr(GString) contents = text;
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        int cause = errno;
        g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause),
                    "cannot make the folder %s: %s", folder, g_strerror(cause));
        return false;
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents(path, contents->str, (gssize)contents->len, error);
}
