// Preloaded under LeakSanitizer, to which the globals of an unloaded driver would look leaked.
#include <dlfcn.h>

int dlclose(void *handle) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
    (void)handle;
    return 0;
}
