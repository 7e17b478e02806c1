#include "bench/run/cross_check.h"

#include "bench/errors.h"
#include "bench/process/outcomes.h"
#include "kernels/map/custom/custom.h"

#include <glib/gstdio.h>

static char *output_path(const char *folder, unsigned index)
{
    return g_strdup_printf("%s/%u", folder, index);
}

char *agreement_prepare(GArray *entrants, unsigned count, GError **error)
{
    char *folder = g_dir_make_tmp("gpgpu-bench-XXXXXX", error);
    for (unsigned i = 0; folder && i < count; i++) {
        g_autofree char *path = output_path(folder, i);
        json_object_set_new(g_array_index(entrants, Entrant, i).request, "keep", json_path(path));
    }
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
    const uint32_t *parts[MAX_FIELDS] = {0};
    for (size_t k = 0; k < kernel_output_count(problem->kernel); k++)
        parts[k] = problem->kernel->outputs[k].expected ? NULL : other + k * problem->n;
    Reference reference = {0};
    kernel_reference(problem->kernel, problem->n, parts, &reference);
    Comparison comparison = reference_compare(&reference, output);
    char *text = comparison.wrong ? comparison_describe(comparison, &reference, output) : NULL;
    reference_clear(&reference);
    return text;
}

// Votes go by backend, or one with more variants could outvote the rest.
static char *dissent(const Case *rivals, const GPtrArray *outputs, unsigned own)
{
    unsigned agreeing = 0;
    unsigned differing = 0;
    g_autofree char *reason = NULL;
    for (unsigned i = 0; i < outputs->len; i++) {
        g_autofree char *text =
            words_of(outputs, i) && i != own
                ? difference(&rivals->problem, words_of(outputs, own), words_of(outputs, i))
                : NULL;
        if (words_of(outputs, i))
            *(text ? &differing : &agreeing) |= 1U << rivals[i].backend;
        if (text && !reason)
            reason = g_strdup_printf("disagrees with %s %s: %s", backend_names[rivals[i].backend],
                                     rivals[i].variant, text);
    }
    return __builtin_popcount(agreeing) > __builtin_popcount(differing) ? NULL
                                                                        : g_steal_pointer(&reason);
}

static void unmap(void *file)
{
    if (file)
        g_mapped_file_unref(file);
}

void agreement_judge(const char *folder, const Case *rivals, unsigned count, GArray *entrants)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(unmap);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *path = output_path(folder, i);
        bool unchecked =
            outcome_status(g_array_index(entrants, Entrant, i).outcome) == STATUS_UNCHECKED;
        g_ptr_array_add(outputs, unchecked ? g_mapped_file_new(path, false, NULL) : NULL);
        g_remove(path);
    }
    g_rmdir(folder);

    for (unsigned i = 0; i < count; i++) {
        g_autofree char *reason = words_of(outputs, i) ? dissent(rivals, outputs, i) : NULL;
        json_t *outcome = g_array_index(entrants, Entrant, i).outcome;
        if (reason) {
            json_object_update_new(outcome, plain_outcome(STATUS_FAIL, reason));
            json_object_del(outcome, "rounds");
        }
    }
}

bool compiles_somewhere(const UserKernel *kernel, const GArray *entrants, unsigned count,
                        GError **error)
{
    const char *reason = NULL;
    for (unsigned i = 0; i < count; i++) {
        const json_t *outcome = g_array_index(entrants, Entrant, i).outcome;
        if (outcome_status(outcome) == STATUS_UNSUPPORTED)
            continue;
        if (!g_str_has_prefix(json_text_at(outcome, "reason"), kernel->path))
            return true;
        reason = reason ? reason : json_text_at(outcome, "reason");
    }
    return !reason || usage_error(error, "%s", reason);
}
