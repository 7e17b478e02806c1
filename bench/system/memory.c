#include "bench/system/memory.h"

#include "bench/errors.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static struct rlimit unguarded;
static bool guarded;

// The number that follows `label` in a file of the kernel's, or `otherwise`.
static size_t read_number(const char *folder, const char *name, const char *label, size_t otherwise)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    char *end = NULL;
    size_t number = found ? g_ascii_strtoull(found + strlen(label), &end, 10) : 0;
    if (!found || end == found + strlen(label))
        return otherwise;
    return g_str_has_prefix(end, " kB") ? number * 1024 : number;
}

static size_t room(size_t limit, size_t used)
{
    return limit - MIN(limit, used);
}

static size_t own_limit(int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit((unsigned)resource, &limit);
    return limit.rlim_cur;
}

static size_t own_use(const char *label)
{
    return read_number("/proc/self", "status", label, 0);
}

// Version 1 sums up the limits of a container. In version 2 any group above ours may set one.
static size_t room_in_cgroups(void)
{
    const char *old = "/sys/fs/cgroup/memory";
    size_t least = room(read_number(old, "memory.stat", "hierarchical_memory_limit", SIZE_MAX),
                        read_number(old, "memory.stat", "total_rss ", 0));
    g_autofree char *groups = NULL;
    g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL);
    char *own = groups ? strstr(groups, "0::/") : NULL;
    for (char *end = own ? own + strcspn(own, "\n") : NULL; end; end = strrchr(own, '/')) {
        *end = '\0';
        g_autofree char *group = g_strconcat("/sys/fs/cgroup", own + strlen("0::"), NULL);
        size_t left = room(read_number(group, "memory.max", "", SIZE_MAX),
                           read_number(group, "memory.stat", "anon ", 0));
        least = MIN(least, left);
    }
    return least;
}

size_t memory_available_bytes(void)
{
    const size_t rooms[] = {
        read_number("/proc", "meminfo", "MemAvailable:", SIZE_MAX),
        room_in_cgroups(),
        room(own_limit(RLIMIT_AS), own_use("VmSize:")),
        room(own_limit(RLIMIT_DATA), own_use("VmData:")),
    };
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(rooms); i++)
        least = MIN(least, rooms[i]);
    return least;
}

const char *memory_limit_hint(void)
{
    return own_limit(RLIMIT_AS) == RLIM_INFINITY
               ? ""
               : ", or raise `ulimit -v`, which may leave a driver no room to load";
}

void memory_trim(void)
{
    malloc_trim(0);
}

// GLib's answer to having no memory, even for a thread's stack, is a fatal message and a core dump.
static void on_fatal_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                             const char *message, G_GNUC_UNUSED void *data)
{
    fprintf(stderr,
            "gpgpu-bench: there is not enough memory or another resource (%s); free some, raise "
            "`ulimit -v`, or take "
            "fewer cases or smaller files at a time\n",
            message);
    _exit(EXIT_USAGE);
}

void memory_guard(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_message, NULL);
    guarded = getrlimit(RLIMIT_DATA, &unguarded) == 0;
    size_t cap = 0;
    if (guarded && g_size_checked_add(&cap, own_use("VmData:"), memory_available_bytes()))
        setrlimit(RLIMIT_DATA, &(struct rlimit){MIN(cap, unguarded.rlim_cur), unguarded.rlim_max});
}

void memory_unguard(void)
{
    if (guarded)
        setrlimit(RLIMIT_DATA, &unguarded);
}
