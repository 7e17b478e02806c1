#include "bench/system/host.h"

#include "backends/backend.h"
#include "reports/model/text.h"
#include "version.h"

#include <sys/utsname.h>
#include <unistd.h>

static Host describe_host(Arena *arena)
{
    struct utsname system = {0};
    uname(&system);
    g_autofree char *os = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    g_autoptr(GArray) cpus = g_array_new(false, false, sizeof(DeviceInfo));
    api_get(API_CPU)->enumerate(cpus);
    return (Host){
        .os = arena_line(arena, os ? os : system.sysname),
        .kernel = arena_line(arena, system.release),
        .machine = arena_line(arena, system.machine),
        .cpu = arena_line(arena, g_array_index(cpus, DeviceInfo, 0).name),
        .cores = g_get_num_processors(),
        .memory_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
    };
}

static Properties *driver_variables(Arena *arena)
{
    g_autoptr(GRegex) relevant = g_regex_new(
        "^(MESA|GALLIUM|GALLIVM|LIBGL|LP|LVP|SOFTPIPE|ZINK|VK|EGL|__EGL|__GL|__NV|DRI|RADV|ACO|ANV|"
        "INTEL|AMD|AMDGPU|R600|NOUVEAU|NVK|PAN|PANVK|LIMA|FD|IR3|TU|V3D|V3DV|VC4|ETNA|ASAHI|NIR|ST|"
        "DRAW|VIRGL|VTEST|VN|ANGLE|SWIFTSHADER|OMP|GOMP)_|^force_gl_|^LD_(PRELOAD|LIBRARY_PATH)$",
        0, 0, NULL);
    g_auto(GStrv) names = g_listenv();
    qsort(names, g_strv_length(names), sizeof *names, text_order);
    Properties *variables = arena_list(arena);
    for (char **name = names; *name; name++)
        if (g_str_is_ascii(*name) && g_regex_match(relevant, *name, 0, NULL))
            properties_add(variables, arena,
                           (Property){.name = arena_line(arena, *name), .text = g_getenv(*name)});
    return variables;
}

Origin host_origin(Arena *arena)
{
    return (Origin){.tool = {.version = GPGPU_BENCH_VERSION, .commit = GPGPU_BENCH_COMMIT},
                    .host = describe_host(arena),
                    .environment = driver_variables(arena)};
}

ClockLimits host_clock(void)
{
    return (ClockLimits){0};
}
