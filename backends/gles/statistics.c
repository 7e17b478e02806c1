#include "backends/gles/statistics.h"

#include <math.h>

#define RADEONSI "^Shader Stats:.*"
#define NOUVEAU "^type: \\d+,.*"
// freedreno, panfrost, v3d and iris all begin with the stage and the instructions.
#define STAGE "^[\\w ]+ shader: "
#define LISTED STAGE "\\d+ inst,.*"

// A figure is the sum of the numbers that its pattern captures, times `scale`.
typedef struct {
    const char *pattern;
    double scale;
} Figure;

static const Figure registers[] = {
    {RADEONSI " VGPRS: (\\d+)", 1},
    {NOUVEAU " gpr: (\\d+)", 1},
    {LISTED " (\\d+) (?:full|registers|max-temps),", 1},
    {0},
};
// nouveau and freedreno tell only of private memory, which holds indexed arrays as well as spills.
static const Figure spills[] = {
    {RADEONSI " Spilled SGPRs: (\\d+) Spilled VGPRs: (\\d+)", 1},
    {NOUVEAU " local: (\\d+)", 1.0 / sizeof(uint32_t)},
    {LISTED " (\\d+)(?: stp,|:\\d+ spills:fills)", 1},
    {0},
};
// radeonsi counts blocks, which are 512 bytes on all but the first generation of GCN.
static const Figure shared_bytes[] = {
    {RADEONSI " LDS: (\\d+)", 512},
    {NOUVEAU " shared: (\\d+)", 1},
    {0},
};
static const Figure instructions[] = {
    {NOUVEAU " inst: (\\d+)", 1},
    {STAGE "(\\d+) inst,", 1},
    {0},
};
static const Figure waves[] = {
    {RADEONSI " Max Waves: (\\d+)", 1},
    {LISTED " (\\d+) (?:waves|threads),", 1},
    {0},
};

// NaN if no pattern matches.
static double find_figure(const Figure *figures, const char *message)
{
    for (const Figure *figure = figures; figure->pattern; figure++) {
        g_autoptr(GRegex) regex = g_regex_new(figure->pattern, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, message, 0, &match))
            continue;
        double sum = 0;
        for (int i = 1; i < g_match_info_get_match_count(match); i++) {
            g_autofree char *digits = g_match_info_fetch(match, i);
            sum += g_ascii_strtod(digits, NULL);
        }
        return sum * figure->scale;
    }
    return NAN;
}

void gles_statistics_add(ShaderStatistics *statistics, const char *message)
{
    statistics->registers = fmax(statistics->registers, find_figure(registers, message));
    statistics->spills = fmax(statistics->spills, find_figure(spills, message));
    statistics->shared_bytes = fmax(statistics->shared_bytes, find_figure(shared_bytes, message));
    statistics->instructions = fmax(statistics->instructions, find_figure(instructions, message));
    statistics->waves = fmin(statistics->waves, find_figure(waves, message));
}
