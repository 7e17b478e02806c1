#include "reports/regression/device_identity.h"

#include <glib.h>

typedef struct {
    const char *pattern, *replacement;
} Rewrite;

// Applied in order. Only known forms are dropped, since a model's name may look like a version.
static const Rewrite DEVICE_REWRITES[] = {
    // virgl cuts its host's name short, at a place that moves with the versions in it.
    {"(, [^,()]*)?\\.\\.\\.\\)$", "))"},
    // ANGLE (vendor, device, driver and its version)
    {"^(ANGLE \\(.*), [^,]*\\)$", "\\1)"},
    // zink Vulkan 1.3(device (DRIVER_ID)) was once zink (device).
    {"zink Vulkan [\\d.]+\\((.*?) \\(([A-Z_]+|Driver Unknown)\\)\\)", "zink (\\1)"},
    {"Vulkan [\\d.]+", ""},
    // Chips get renamed, so they count only where there is no model number to go by.
    {"(\\d[^()]*) \\([^()]*\\b(radeonsi|RADV|DRM|GT\\d)\\b[^()]*\\)", "\\1"},
    // The kernel's release follows the DRM version, and may hold anything.
    {"\\bDRM \\d[^()]*", ""},
    {"\\b(LLVM [\\w.~+-]+|ACO|Subzero|radeonsi|\\d+ bits)\\b", ""},
    // Later drivers add the chip's revision, or add or drop a maker's name.
    {"\\b(V3D \\d+\\.\\d+)[\\d.]*", "\\1"},
    {"\\b(Mesa( DRI)? (?=Intel)|(NVIDIA )+(?=GeForce)|AMD (?=Radeon))", ""},
    {"[(), ]+", " "},
};

// The system's name holds its release.
static const Rewrite HOST_REWRITE = {.pattern = "(, [a-z][a-z\\d_]*), .*(, [\\d,]+ cores?)$",
                                     .replacement = "\\1\\2"};

// A browser updates itself every few weeks.
static const Rewrite BROWSER_REWRITE = {.pattern = "^(wasm32, \\D+) [\\d.]+ on ",
                                        .replacement = "\\1 on "};

static char *rewrite(const char *text, Rewrite rule)
{
    g_autoptr(GRegex) regex = g_regex_new(rule.pattern, G_REGEX_RAW, 0, NULL);
    char *changed = g_regex_replace(regex, text, -1, 0, rule.replacement, 0, NULL);
    // Matching gives up on a name that is absurdly long.
    return changed ? changed : g_strdup(text);
}

char *device_identity(const char *name)
{
    g_autofree char *text = g_strdup(name);
    for (size_t i = 0; i < G_N_ELEMENTS(DEVICE_REWRITES); i++) {
        g_autofree char *before = text;
        text = rewrite(before, DEVICE_REWRITES[i]);
    }
    return g_ascii_strdown(g_strstrip(text), -1);
}

char *host_identity(const char *host)
{
    g_autofree char *text = rewrite(host, HOST_REWRITE);
    return rewrite(text, BROWSER_REWRITE);
}
