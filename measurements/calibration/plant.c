// Linked into a copy of gpgpu-bench, this makes one cell slower by real work on the device: one
// more pass, of arithmetic that no compiler can shorten.
//
//   PLANT=scan/scatter PLANT_ROUNDS=20 planted-gpgpu-bench ...
#include "backends/backend.h"
#include "kernels/probes/probes.h"

enum { QUADS = 128 }; // one workgroup

// The linker's --wrap gives these their names.
Plan *real_choice_plan(const Choice *choice, const Problem *problem,
                       const Caps *caps) __asm__("__real_choice_plan");
Plan *planted_choice_plan(const Choice *choice, const Problem *problem,
                          const Caps *caps) __asm__("__wrap_choice_plan");

static bool is_planted(const Variant *variant, BackendId backend)
{
    for (const Op *const *op = ops; *op; op++) {
        g_autofree char *cell = g_strconcat((*op)->workload, "/", backend_names[backend], NULL);
        if (g_strcmp0(cell, g_getenv("PLANT")) == 0)
            return variant_find(*op, backend, variant->name) == variant;
    }
    return false;
}

Plan *planted_choice_plan(const Choice *choice, const Problem *problem, const Caps *caps)
{
    Plan *plan = real_choice_plan(choice, problem, caps);
    if (plan->lacks || !is_planted(choice->variant, caps->backend))
        return plan;
    const char *rounds = g_getenv("PLANT_ROUNDS");
    probe_add_busy_pass(plan, caps, QUADS,
                        rounds ? (uint32_t)g_ascii_strtoull(rounds, NULL, 10) : 1);
    return plan;
}
