// Threads need SharedArrayBuffer, which a plain static host does not allow. So there is one.
#include "backends/platform.h"

#include "backends/browser/imports.h"

#include <math.h>
#include <stddef.h>

double clock_ms(void)
{
    return browser_clock_ms();
}

double cpu_clock_ms(void)
{
    return NAN;
}

char *platform_cpu_name(void)
{
    return NULL;
}

const char *platform_cpu_method(void)
{
    return "C in WebAssembly with 128-bit SIMD";
}

unsigned platform_cores(void)
{
    return browser_cores();
}

unsigned platform_threads(void)
{
    return 1;
}

void platform_spread_threads(void)
{
}

void platform_rest_threads(void)
{
}
