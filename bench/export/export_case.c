#include "bench/export/export_case.h"

#include "bench/errors.h"
#include "bench/export/parts.h"
#include "reports/model/text.h"

enum { LONG_DISPATCH_MS = 2000 };

static void add_web_files(const ExportedCase *exported)
{
    Export *export = exported->export;
    g_autoptr(GString) inputs = g_string_new(NULL);
    g_autoptr(GString) outputs = g_string_new(NULL);
    g_autoptr(GString) inexact = g_string_new(NULL);
    for (unsigned i = 0; i < export->inputs->len; i++) {
        const ExportArray *array = export_array_at(export->inputs, i);
        text_list_add(inputs, ",", " %s: %s", array->name, array->js_type);
    }
    for (unsigned i = 0; i < export->outputs->len; i++) {
        const ExportArray *array = export_array_at(export->outputs, i);
        text_list_add(outputs, ",", " %s: %s", array->name, array->js_type);
        if (g_hash_table_contains(
                export->files, arena_printf(exported->arena, "data/%s.tolerance.bin", array->name)))
            text_list_add(inexact, ", ", "\"%s\"", array->name);
    }
    g_autofree char *example = export_fill("bench/export/example.js.in", "INPUTS", inputs->str,
                                           "OUTPUTS", outputs->str, "INEXACT", inexact->str, NULL);
    export_add_text(export, "example.js", example);
    g_autofree char *page =
        export_fill("bench/export/index.html.in", "TITLE", exported->title, NULL);
    export_add_text(export, "index.html", page);
}

static bool write_files(const ExportedCase *exported, const char *folder, GError **error)
{
    Export *export = exported->export;
    const CaseRun *run = exported->run;
    if (!run->device->api->export)
        return usage_error(error, "this build cannot export %s", backend_names[run->c.backend]);
    list_caller_arrays(exported);
    if (!run->device->api->export(run->job, export, error))
        return false;
    add_data(exported);
    if (export->target == EXPORT_C)
        add_c_files(exported);
    else if (g_hash_table_contains(export->files, "kernel.js"))
        add_web_files(exported);
    add_readme(exported);
    g_autofree char *passes = g_strconcat(exported->title, "\n\n", export->passes->str, NULL);
    export_add_text(export, "passes.txt", passes);
    return export_save(export, folder, error);
}

static const char *title(const CaseRun *run, Arena *arena)
{
    const Case *c = &run->c;
    return arena_printf(arena, "%s %s of %s elements, on %s (%s)", c->op->workload, c->op->name,
                        text_count((double)c->problem.n).text, backend_names[c->backend],
                        run->choice.variant->name);
}

Outcome *export_case(Executor *executor, Case c, ExportOptions options, Arena *arena)
{
    g_autoptr(Export) export = export_new(options.target);
    ExportedCase exported = {.export = export,
                             .asked = c,
                             .on_software = executor->device->info.kind == DEVICE_SOFTWARE,
                             .arena = arena};
    if (exported.on_software && c.caps == CAPS_NATIVE)
        c.caps = CAPS_BASIC;
    TimingRules timing = {.budget_ms = 30, .patience_ms = 200, .dispatch_only = true};
    g_autoptr(OpenCase) open =
        executor_begin(executor, &c,
                       (CaseOptions){.tuning = options.tuning,
                                     .timing = &timing,
                                     .for_webgl = export->target == EXPORT_WEB,
                                     .keeps_arrays = true});
    // Beside so long a dispatch, what makes a first one slow is nothing.
    bool is_long = open->run->first_ms > LONG_DISPATCH_MS;
    if (is_long)
        g_clear_pointer(&open->sampling, g_free);
    while (open->sampling && sampling_turn(open->sampling))
        continue;
    const Outcome *found = open_case_finish(open, arena);
    // That points into the case, which ends here.
    Outcome *outcome = outcome_new(found->status, arena_printf(arena, "%s", found->reason), arena);
    outcome->error_kind = found->error_kind;
    if (open->run->status != STATUS_PASS)
        return outcome;

    const char *algorithm = open->run->choice.variant->name;
    if (options.tuning && !g_str_equal(options.tuning->algorithm, algorithm))
        return outcome_new(
            STATUS_UNSUPPORTED,
            arena_printf(arena,
                         "the tuning file is not for `%s`, which `tuned` stands for "
                         "here; leave out --tuning, and give --variant %s if you want that",
                         algorithm, options.tuning->algorithm),
            arena);

    exported.run = open->run;
    exported.title = title(open->run, arena);
    exported.dispatch_ms = is_long ? open->run->first_ms : outcome_dispatch_ms(found);
    // What a software driver did in a millisecond must not size a GPU's submissions.
    if (exported.on_software) {
        executor->device->info.kind = DEVICE_HARDWARE;
        open->run->job->words_per_ms = 0;
    }
    g_autoptr(GError) error = NULL;
    if (!write_files(&exported, options.folder, &error)) {
        outcome = outcome_new(STATUS_ERROR, arena_printf(arena, "%s", error->message), arena);
        outcome->error_kind = ERROR_OF_OUTPUT;
    }
    return outcome;
}
