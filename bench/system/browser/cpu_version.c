// A browser has no C compiler.
#include "bench/system/cpu_version.h"

#include "bench/errors.h"

bool cpu_version_compile(KernelFiles *files, GError **error)
{
    return !files || !files->kernel.cpu.path ||
           usage_error(error, "--cpu needs a C compiler, which a browser does not have; check "
                              "with --expect here, or run the native program");
}

bool cpu_version_load(KernelFiles *files, G_GNUC_UNUSED const char *library, GError **error)
{
    return cpu_version_compile(files, error);
}
