// Any tuning file is refused in one line, or leaves every cell with an algorithm of its own.
#include "bench/record/tuning_file.h"
#include "tests/fuzz/fuzz.h"

static void try_cell(const TuningFile *tuning, const Case *c)
{
    const Variant *textbook = variant_find(c->op, c->backend, "textbook");
    const TuningEntry *entry = tuning_file_entry(tuning, c);
    if (!entry || !textbook)
        return;
    Choice choice = choice_of(textbook);
    tuning_apply(entry, c, &choice);
    const Variant *own = variant_find(c->op, c->backend, choice.variant->name);
    g_assert(choice.variant == own);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *path = fuzz_file("tuning.json", bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Arena) arena = arena_new();
    const TuningFile *tuning = tuning_file_load(path, arena, &error);
    assert_refusal_is_clear(!tuning, error);
    for (const Op *const *op = ops; tuning && *op; op++)
        for (BackendId backend = 0; backend_names[backend]; backend++)
            try_cell(tuning, &(Case){*op, .backend = backend, .variant = "tuned"});
    return 0;
}
