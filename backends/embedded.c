#include "backends/embedded.h"

#include <gio/gio.h>

const char *embedded_text(const char *path)
{
    g_autofree char *resource = g_strconcat("/gpgpu-bench/", path, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, 0, NULL);
    if (!bytes)
        g_error("%s is not embedded: list it in its folder's meson.build", path);
    // Uncompressed resources point into the program's image, and end in a zero byte.
    return g_bytes_get_data(bytes, NULL);
}
