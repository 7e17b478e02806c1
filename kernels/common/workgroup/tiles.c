#include "kernels/common/workgroup/tiles.h"

#include "backends/source.h"

enum { ALIGNED_WORDS = 64 }; // the coarsest offset alignment that the specs allow

// Keeps each dispatch short enough for a GPU's watchdog, since no backend can split one. The GPUs
// that have GLES alone are slow, and panfrost allows 500 ms.
static size_t max_dispatch_elements(const Caps *caps)
{
    return (size_t)1 << (runs_on(caps, ON_VULKAN) || caps->software ? 27 : 23);
}

static unsigned define_lanes(const Build *build, unsigned wanted)
{
    unsigned lanes = 1U << (g_bit_storage(MIN(wanted, build->caps->max_invocations)) - 1);
    plan_define(build->plan, "LANES", lanes);
    return lanes;
}

unsigned textbook_lanes(const Build *build)
{
    return define_lanes(build, 256);
}

unsigned serial_lanes(const Build *build)
{
    plan_define(build->plan, "VIEWS", !build->caps->lacks_views);
    return define_lanes(build, serial_width(build->caps));
}

unsigned wide_lanes(const Build *build)
{
    // A GPU that allows no more than the specs promise is short of registers. Mali Midgard gives
    // each lane half as many in a workgroup of over 64.
    bool is_small = build->caps->max_invocations <= 128;
    return define_lanes(build, is_small ? 64 : build_knob(build, "lanes"));
}

size_t wide_tile(const Build *build)
{
    bool subgroups = build->caps->subgroup_arithmetic;
    plan_define(build->plan, "SUBGROUPS", subgroups);
    plan_define(build->plan, "QUADS", build_knob(build, "quads"));
    return (size_t)4 * build_knob(build, "quads") * wide_lanes(build);
}

void add_tiles_capped(const Build *build, Step step, size_t count, size_t tile, size_t max_groups)
{
    size_t slice = MIN(MIN(max_groups, build->caps->max_workgroups) * tile,
                       max_dispatch_elements(build->caps));
    for (size_t i = 0; i < MAX_BINDINGS; i++) {
        Binding *binding = &step.bindings[i];
        if (build->caps->lacks_views)
            binding->view = VIEW_BUFFER;
        if (binding->stream)
            slice = MIN(slice, caps_view_words(build->caps, binding->view) / binding->stream);
    }
    g_assert(tile % ALIGNED_WORDS == 0);
    slice -= slice % tile;
    if (slice == 0) {
        plan_lacks(build->plan, "a tile of %zu elements is more than one binding can hold", tile);
        return;
    }
    if (count > slice)
        plan_note_path(build->plan, "split over dispatches");
    if (shader_uses(step.body ? step.body : source_expanded(step.shader), "SUBGROUPS"))
        plan_note_path(build->plan, build->caps->subgroup_arithmetic ? "subgroup arithmetic"
                                                                     : "shared memory only");

    step.kind = STEP_COMPUTE;
    for (size_t first = 0; first < count; first += slice) {
        Step part = step;
        size_t elements = MIN(slice, count - first);
        part.extent = div_up(elements, tile);
        for (size_t i = 0; i < MAX_BINDINGS; i++) {
            part.bindings[i].offset = first * part.bindings[i].stream;
            part.bindings[i].words = elements * part.bindings[i].stream;
        }
        add_symbol(part.constants, "count", elements);
        add_symbol(part.constants, "first_tile", first / tile);
        plan_add(build->plan, &part);
    }
}

void add_tiles(const Build *build, Step step, size_t count, size_t tile)
{
    add_tiles_capped(build, step, count, tile, SIZE_MAX);
}
