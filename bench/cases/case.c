#include "bench/cases/case.h"

Case copy_case(BackendId backend, const char *variant, size_t n)
{
    return (Case){
        .op = &map_copy_op,
        .backend = backend,
        .variant = variant,
        .problem = {.op = MAP_COPY, .type = TYPE_U32, .n = MIN(n, MAX_ELEMENTS)},
        .dist = DIST_RAMP,
        .seed = DEFAULT_SEED,
    };
}

BackendId copy_backend(ApiId api, const char *variant)
{
    BackendId backend = 0;
    while (backend_api(backend) != api ||
           !(g_str_equal(variant, "tuned") || variant_find(&map_copy_op, backend, variant)))
        backend++;
    return backend;
}

void case_set_kernel(Case *c, const KernelFiles *kernel)
{
    const UserKernel *own = &kernel->kernel;
    c->kernel = kernel;
    c->file_hash = kernel->hash;
    c->problem.kernel = own;
    c->problem.type = kernel_pass_outputs(own, own->pass_count - 1)->type;
    c->problem.n = shape_count(kernel_shape(&c->problem));
}

void case_set_range(Case *c, Bounds range)
{
    c->range = range;
    c->problem.lo = range.lo;
    c->problem.hi = range.hi;
}

Bounds case_default_range(const Case *c)
{
    if (c->problem.type == TYPE_F32)
        return (Bounds){0, 1};
    return (Bounds){0, c->problem.type == TYPE_RGBA8 ? 256 : c->problem.bins};
}

bool case_has_extent(const Case *c)
{
    return op_takes_points(c->op) && (c->is_fitted || c->extent[0].lo != c->extent[0].hi);
}

bool case_has_columns(const Case *c)
{
    return c->columns[0] || c->columns[1];
}

uint64_t case_bytes(const Case *c)
{
    Shapes shapes = c->op->shapes(&c->problem);
    uint64_t each = shapes_input_words(shapes, c->problem.n);
    return sizeof(uint32_t) * (shapes.inputs * each + shapes_output_words(shapes));
}

GArray *cases_new(void)
{
    return g_array_new(false, false, sizeof(Case));
}

unsigned cases_backends(const GArray *cases)
{
    unsigned backends = 0;
    for (unsigned i = 0; i < cases->len; i++)
        backends |= 1U << case_at(cases, i)->backend;
    return backends;
}
