#include "bench/system/pinning.h"

#include <glib.h>
#include <sched.h>

static void confine_threads(const cpu_set_t *cores)
{
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *id = NULL; threads && (id = g_dir_read_name(threads));)
        sched_setaffinity((pid_t)g_ascii_strtoll(id, NULL, 10), sizeof *cores, cores);
}

void pin_to_core(int core)
{
    static cpu_set_t allowed;
    static int pinned = -1;
    if (core == pinned || (pinned < 0 && sched_getaffinity(0, sizeof allowed, &allowed) != 0))
        return;
    cpu_set_t cores = allowed;
    if (core >= 0 && CPU_ISSET((size_t)core, &allowed)) {
        CPU_ZERO(&cores);
        CPU_SET((size_t)core, &cores);
    }
    confine_threads(&cores);
    pinned = core;
}

unsigned current_core(void)
{
    int core = sched_getcpu();
    return core < 0 ? 0 : (unsigned)core;
}
