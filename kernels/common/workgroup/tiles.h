// Cutting an array into tiles, one for each workgroup.
#pragma once

#include "kernels/common/arrays.h"

static inline unsigned serial_width(const Caps *caps)
{
    return CLAMP(caps->subgroup_size, 4, 16);
}

// Each of these defines LANES, the invocations in a workgroup, for the steps that follow.

// One element an invocation. Returns the lanes.
unsigned textbook_lanes(const Build *build);
// One subgroup, which a software driver runs as one vector. Also defines VIEWS. Returns the lanes.
unsigned serial_lanes(const Build *build);
// By the `lanes` knob, as far as the device allows. Returns the lanes.
unsigned wide_lanes(const Build *build);
// By the `lanes` and `quads` knobs. Also defines QUADS and SUBGROUPS. Returns a tile's words.
size_t wide_tile(const Build *build);

// Adds `step` with a workgroup for each `tile` of `count` elements, in as many dispatches as the
// limits on workgroups and bindings call for. A binding with `stream` words an element is cut to
// each dispatch's elements; the others are bound whole. The shader gets `count`, the elements in
// this dispatch, and `first_tile`, the tiles before it. On a device that has no views, every
// binding is a storage buffer.
void add_tiles(const Build *build, Step step, size_t count, size_t tile);
// The same, with at most `max_groups` workgroups in a dispatch.
void add_tiles_capped(const Build *build, Step step, size_t count, size_t tile, size_t max_groups);
