#include "bench/input/user_kernel/kernel_files.h"

#include "backends/glsl/intern.h"
#include "bench/input/arrays/convert.h"
#include "bench/input/numbers.h"
#include "bench/input/user_kernel/readers.h"

#define DEFAULT_TOLERANCE 1e-5
// A half that a pass reads may have been rounded to either of two neighbours.
#define TOLERANCE_AFTER_HALVES 2e-3

// With one --kernel, an --output may come before it. Older builds' workers take no such order.
static GStrv with_kernel_first(GStrv given)
{
    GStrv words = g_strdupv(given);
    GStrv only = NULL;
    for (GStrv word = words; word[0] && word[1]; word += 2) {
        if (g_str_equal(*word, "--kernel") && only)
            return words;
        only = g_str_equal(*word, "--kernel") ? word : only;
    }
    if (only) {
        char *pair[] = {only[0], only[1]};
        memmove(words + 2, words, (size_t)(only - words) * sizeof *words);
        memcpy(words, pair, sizeof pair);
    }
    return words;
}

static bool read_tolerance(KernelFiles *files, const char *text, GError **error)
{
    return parse_real("--tolerance", text, 0, 1e30, &files->kernel.tolerance, error);
}

// Each stage's options depend on those of the stages before it.
static const struct {
    const char *option;
    KernelReader *read;
    unsigned stage;
} readers[] = {
    {"--kernel", read_pass, 0},
    {"--output", read_output, 0},
    {"--input", read_input, 1},
    {"--set", read_value, 1},
    {"--reduce", read_reduction, 1},
    {"--shape", read_shape, 2},
    {"--feed", read_feed, 2},
    {"--expect", read_expected, 2},
    {"--cpu", read_cpu, 2},
    {"--tolerance", read_tolerance, 3},
    {"--columns", check_columns_taken, 3},
};

static bool read_stage(KernelFiles *files, unsigned stage, GError **error)
{
    for (GStrv word = files->words; word[0] && word[1]; word += 2) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(readers) && !g_str_equal(readers[i].option, *word))
            i++;
        if (i == G_N_ELEMENTS(readers))
            return usage_error(error, "this build's kernels have no option %s", *word);
        if (readers[i].stage == stage && !readers[i].read(files, word[1], error))
            return false;
    }
    return true;
}

static bool check_outputs(KernelFiles *files, GError **error)
{
    const UserKernel *kernel = &files->kernel;
    for (unsigned pass = 0; pass < kernel->pass_count; pass++)
        if (kernel_pass_outputs(kernel, pass) == kernel_pass_outputs(kernel, pass + 1))
            return usage_error(error, "--kernel %s needs an --output NAME:TYPE after it",
                               kernel->passes[pass].path);
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        if (!claim_name(files, "--output", output->name, output->pass + 1 < kernel->pass_count,
                        error))
            return false;
    return true;
}

static double usual_tolerance(const UserKernel *kernel)
{
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        if (output->type == TYPE_F16 &&
            (output->pass + 1 < kernel->pass_count || kernel_feeds(kernel, output)))
            return TOLERANCE_AFTER_HALVES;
    return DEFAULT_TOLERANCE;
}

static bool read_all(KernelFiles *files, GError **error)
{
    UserKernel *kernel = &files->kernel;
    if (!g_strv_contains((const char *const *)files->words, "--kernel"))
        return usage_error(error, "--output, --set, --shape, --feed, --reduce, --expect, --cpu and "
                                  "--tolerance go with --kernel; -o names the folder");
    if (!g_str_equal(*files->words, "--kernel"))
        return usage_error(error,
                           "each --output belongs to the --kernel before it, and %s has none",
                           files->words[1]);
    reserve_name(files, "thread", "the kernel's function", NULL);
    reserve_name(files, "output_size", "the outputs' size", NULL);
    if (!read_stage(files, 0, error) || !check_outputs(files, error) ||
        !read_stage(files, 1, error) || !read_stage(files, 2, error))
        return false;
    if (kernel->shape.rank == 0)
        return usage_error(error, "a kernel needs an --input, a --shape or a --size");
    kernel->tolerance = usual_tolerance(kernel);
    g_array_set_size(files->input_words, MAX(files->input_words->len, 1));
    kernel->words = (const void *)files->input_words->data;
    kernel->word_count = files->input_words->len;
    return read_stage(files, 3, error) && kernel_translate(kernel, error);
}

static const char *hash_of(const UserKernel *kernel)
{
    g_autofree char *source = kernel_identity(kernel);
    g_autofree char *all =
        g_strconcat(words_hash(&kernel->words, 1, kernel->word_count).text, source, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return intern(hash);
}

KernelFiles *kernel_files_load(GStrv words, GError **error)
{
    g_autoptr(KernelFiles) files = g_new(KernelFiles, 1);
    *files = (KernelFiles){
        .words = with_kernel_first(words),
        .input_words = g_array_new(false, true, sizeof(uint32_t)),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .arena = arena_new(),
    };
    files->notes = arena_list(files->arena);
    files->taken_columns = arena_list(files->arena);
    if (!read_all(files, error))
        return NULL;
    files->hash = hash_of(&files->kernel);
    return g_steal_pointer(&files);
}

void kernel_files_free(KernelFiles *files)
{
    if (!files)
        return;
    g_strfreev(files->words);
    g_array_unref(files->input_words);
    g_hash_table_unref(files->names);
    arena_free(files->arena);
    g_free(files);
}
