#include "bench/system/host.h"

#include "backends/browser/imports.h"
#include "version.h"

Origin host_origin(Arena *arena)
{
    g_autofree char *name = browser_name();
    g_autofree char *agent = browser_user_agent();
    return (Origin){.tool = {.version = GPGPU_BENCH_VERSION, .commit = GPGPU_BENCH_COMMIT},
                    .host = {.os = arena_line(arena, name),
                             .kernel = arena_line(arena, agent),
                             .machine = BROWSER_MACHINE,
                             .cpu = "",
                             .cores = browser_cores(),
                             .memory_bytes = browser_memory_bytes()},
                    .environment = arena_list(arena)};
}

ClockLimits host_clock(void)
{
    return (ClockLimits){.step_ms = browser_clock_step_ms(), .was_hidden = browser_was_hidden};
}
