// Capabilities to plan for, so that the paths of devices that are not here get planned too.
#pragma once

#include "tests/support/cases.h"

static const Caps made_up_devices[] = {
    // A software driver, a desktop GPU, and the least that the specs promise.
    {.software = true,
     .max_group = 32,
     .max_texture_side = 16384,
     .max_point_size = 255,
     .blends_float32 = true,
     .blends_float16 = true,
     .max_invocations = 1024,
     .max_workgroups = 65535,
     .max_binding_words = 1 << 25,
     .max_view_texels = 1 << 27,
     .subgroup_size = 8,
     .subgroup_arithmetic = true,
     .threads = 4},
    {.max_group = 32,
     .max_texture_side = 32768,
     .max_point_size = 64,
     .blends_float32 = true,
     .blends_float16 = true,
     .max_invocations = 1024,
     .max_workgroups = 1U << 31,
     .max_binding_words = 1 << 30,
     .max_view_texels = 1 << 27,
     .subgroup_size = 32,
     .subgroup_arithmetic = true,
     .threads = 16},
    {.max_group = 16,
     .max_texture_side = 2048,
     .max_point_size = 1,
     .max_invocations = 128,
     .max_workgroups = 65535,
     .max_binding_words = 1 << 25,
     .max_view_texels = 1 << 16,
     .subgroup_size = 1,
     .threads = 1},
};

static inline Caps caps_for(const Case *c, size_t device)
{
    Caps caps = made_up_devices[device];
    caps.backend = c->backend;
    caps.renders_float32 = caps.blends_float32;
    caps.max_group = c->backend == BACKEND_FEEDBACK ? 2 * caps.max_group : caps.max_group;
    return caps_narrowed(caps, c->caps);
}
