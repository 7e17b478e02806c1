#include "bench/system/host.h"

#include "bench/cases/case.h"

#include <sys/utsname.h>
#include <unistd.h>

json_t *host_describe(void)
{
    struct utsname system = {0};
    uname(&system);
    g_autofree char *os = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    g_autoptr(GArray) cpus = g_array_new(false, false, sizeof(DeviceInfo));
    api_get(API_CPU)->enumerate(cpus);
    return json_pack("{so so so so si sI}", "os", json_text(os ? os : system.sysname), "kernel",
                     json_text(system.release), "machine", json_text(system.machine), "cpu",
                     json_text(g_array_index(cpus, DeviceInfo, 0).name), "cores",
                     g_get_num_processors(), "memory_bytes",
                     (json_int_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

json_t *host_environment(void)
{
    g_autoptr(GRegex) relevant = g_regex_new(
        "^(MESA|GALLIUM|GALLIVM|LIBGL|LP|LVP|SOFTPIPE|ZINK|VK|EGL|__EGL|__GL|__NV|DRI|RADV|ACO|ANV|"
        "INTEL|AMD|AMDGPU|R600|NOUVEAU|NVK|PAN|PANVK|LIMA|FD|IR3|TU|V3D|V3DV|VC4|ETNA|ASAHI|NIR|ST|"
        "DRAW|VIRGL|VTEST|VN|ANGLE|SWIFTSHADER|OMP|GOMP)_|^force_gl_|^LD_(PRELOAD|LIBRARY_PATH)$",
        0, 0, NULL);
    g_auto(GStrv) names = g_listenv();
    json_t *environment = json_object();
    for (char **name = names; *name; name++)
        if (g_str_is_ascii(*name) && g_regex_match(relevant, *name, 0, NULL))
            json_object_set_new(environment, *name, json_text(g_getenv(*name)));
    return environment;
}
