#include "bench/run/cross_check.h"

#include "bench/errors.h"
#include "bench/system/output_folder.h"
#include "kernels/map/custom/custom.h"

char *cross_check_prepare(Batch *batch, GError **error)
{
    char *folder = g_dir_make_tmp("gpgpu-bench-XXXXXX", error);
    if (!folder)
        g_prefix_error(error, "a kernel's outputs need a folder in $TMPDIR, to be compared: ");
    for (unsigned i = 0; folder && i < batch->cases->len; i++)
        batch_at(batch, i)->request.keep =
            arena_take(batch->arena, g_strdup_printf("%s/%u", folder, i));
    return folder;
}

static const uint32_t *words_of(const GPtrArray *outputs, unsigned index)
{
    return outputs->pdata[index] ? (const void *)g_mapped_file_get_contents(outputs->pdata[index])
                                 : NULL;
}

// NULL if `output` agrees with `other`; else how it differs.
static char *difference(const Problem *problem, const uint32_t *output, const uint32_t *other)
{
    Reference reference;
    kernel_reference(problem, other, &reference);
    kernel_allow_for_sums(problem->kernel,
                          (const float *)(other + kernel_result_offset(problem, NULL)), &reference);
    Comparison comparison = reference_compare(&reference, output);
    char *text = comparison.wrong ? comparison_describe(comparison, &reference, output) : NULL;
    reference_clear(&reference);
    return text;
}

// Votes go by backend, or one with more variants could outvote the rest.
static char *disagreement(const Batch *batch, const GPtrArray *outputs, unsigned own)
{
    unsigned agreeing = 0;
    unsigned differing = 0;
    g_autofree char *reason = NULL;
    for (unsigned i = 0; i < outputs->len; i++) {
        const Case *other = &batch_at(batch, i)->c;
        g_autofree char *text =
            words_of(outputs, i) && i != own
                ? difference(&other->problem, words_of(outputs, own), words_of(outputs, i))
                : NULL;
        if (words_of(outputs, i))
            *(text ? &differing : &agreeing) |= 1U << other->backend;
        if (text && !reason)
            reason = g_strdup_printf("disagrees with %s %s: %s", backend_names[other->backend],
                                     other->variant, text);
    }
    return __builtin_popcount(agreeing) > __builtin_popcount(differing) ? NULL
                                                                        : g_steal_pointer(&reason);
}

static void unmap(void *file)
{
    if (file)
        g_mapped_file_unref(file);
}

static bool compiles_somewhere(const Batch *batch, unsigned count, GError **error)
{
    const char *reason = NULL;
    for (unsigned i = 0; i < count; i++) {
        const Outcome *outcome = batch_at(batch, i)->outcome;
        if (outcome && outcome->error_kind == ERROR_OF_KERNEL)
            reason = reason ? reason : outcome->reason;
        else if (!outcome || outcome->status != STATUS_UNSUPPORTED)
            return true;
    }
    return !reason || usage_error(error, "%s", reason);
}

bool cross_check_judge(Batch *batch, unsigned count, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(unmap);
    for (unsigned i = 0; i < count; i++) {
        const TimedCase *timed = batch_at(batch, i);
        bool unchecked = timed->outcome && timed->outcome->status == STATUS_UNCHECKED;
        g_ptr_array_add(outputs,
                        unchecked ? g_mapped_file_new(timed->request.keep, false, NULL) : NULL);
    }
    remove_tree(folder);

    for (unsigned i = 0; i < count; i++) {
        Outcome *outcome = batch_at(batch, i)->outcome;
        char *reason = outcome && words_of(outputs, i) ? disagreement(batch, outputs, i) : NULL;
        if (reason) {
            outcome->status = STATUS_FAIL;
            outcome->reason = arena_take(batch->arena, reason);
            g_ptr_array_set_size(outcome->rounds, 0);
        }
    }
    return compiles_somewhere(batch, count, error);
}
