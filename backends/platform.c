#include "backends/platform.h"

#include <glib.h>
#include <omp.h>
#include <sched.h>
#include <time.h>

double clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double cpu_clock_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

char *platform_cpu_name(void)
{
    g_autofree char *cpuinfo = NULL;
    g_autoptr(GRegex) model = g_regex_new("^model name\\s*: (.+)$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gboolean found = g_file_get_contents("/proc/cpuinfo", &cpuinfo, NULL, NULL) &&
                     g_regex_match(model, cpuinfo, 0, &match);
    return found ? g_match_info_fetch(match, 1) : NULL;
}

const char *platform_cpu_method(void)
{
    return "C with OpenMP";
}

unsigned platform_cores(void)
{
    return g_get_num_processors();
}

unsigned platform_threads(void)
{
    return (unsigned)omp_get_max_threads();
}

// New threads tend to start on their parent's core, and take milliseconds to move. So each is put
// on a core of its own, and then left free again.
void platform_spread_threads(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    size_t home = (size_t)MAX(sched_getcpu(), 0);
#pragma omp parallel
    {
        size_t core = home;
        for (int skipped = 0; skipped < omp_get_thread_num();
             skipped += CPU_ISSET(core, &allowed) != 0)
            core = (core + 1) % CPU_SETSIZE;
        cpu_set_t own;
        CPU_ZERO(&own);
        CPU_SET(core, &own);
        sched_setaffinity(0, sizeof own, &own);
#pragma omp barrier
        sched_setaffinity(0, sizeof allowed, &allowed);
    }
}

void platform_rest_threads(void)
{
    omp_pause_resource_all(omp_pause_soft);
}
