#include "bench/cases/case_id.h"
#include "bench/export/parts.h"
#include "reports/model/text.h"

static void list_arrays(const ExportedCase *exported, const GArray *arrays, const char *role,
                        GString *rows)
{
    for (unsigned i = 0; i < arrays->len; i++) {
        const ExportArray *array = export_array_at(arrays, i);
        g_string_append_printf(rows, "| `%s` | %s", array->name, role);
        if (are_packed(exported) && exported->export->target == EXPORT_C)
            g_string_append_printf(rows, ", from byte %zu of them all",
                                   array->offset * sizeof(uint32_t));
        g_string_append_printf(rows, " | %s `%s`%s |\n", text_count((double)array->count).text,
                               exported->export->target == EXPORT_C ? array->c_type
                                                                    : array->js_type,
                               array->type == TYPE_RGBA8 ? ": R, G, B and A of each pixel"
                               : array->type == TYPE_F16 ? ": the bits of half floats"
                                                         : "");
    }
}

static const char *start(const ExportedCase *exported)
{
    const Export *export = exported->export;
    if (export->target == EXPORT_C)
        return arena_take(
            exported->arena,
            g_strdup_printf("    make && ./example\n\n"
                            "It exits with 0 if the result is right. `./example FOLDER` takes "
                            "other data.\nOn Debian it needs a C compiler, make, %s.",
                            export->packages));
    if (!g_hash_table_contains(export->files, "kernel.js"))
        return "The shaders are in `shaders/`.";
    return "    python3 -m http.server --bind 127.0.0.1\n\n"
           "Open http://127.0.0.1:8000/, whose title then starts with `pass` or `fail`. A browser "
           "loads no\nmodule from a `file:` address. `?data=FOLDER` takes other data.";
}

static const char *device(const ExportedCase *exported)
{
    const CaseRun *run = exported->run;
    GString *text = g_string_new(
        !exported->on_software
            ? "It is planned for the limits and features of the device that it was exported on."
        : run->caps.software
            ? "It is planned for a software driver. Without `--caps` it would be for a GPU."
            : "It was exported on a software driver, and so is planned for a basic hardware "
              "device.");
    g_string_append(text, "\nFor a weaker device, add `--limits minimum` or `--disable all`.\n\n");
    if (exported->dispatch_ms > 0)
        g_string_append_printf(
            text, "With its input on the device, a dispatch took %s (the median) on %s, %s.%s",
            text_ms(exported->dispatch_ms).text, run->device->info.name, run->device->info.driver,
            exported->on_software ? "\nThat says nothing of its speed on a GPU." : "");
    return arena_take(exported->arena, g_string_free(text, false));
}

void add_readme(const ExportedCase *exported)
{
    Export *export = exported->export;
    const CaseRun *run = exported->run;
    g_autoptr(GString) arrays = g_string_new(NULL);
    list_arrays(exported, export->inputs, "input", arrays);
    list_arrays(exported, export->outputs, "output", arrays);
    const char *reference =
        reference_is_whole(&run->dataset->reference)
            ? ""
            : "\n\nThis kernel had no reference, so the expected result is only "
              "what it gave when it was exported.";
    g_autofree char *options = case_options(&exported->asked);
    g_autofree char *text =
        export_fill("bench/export/README.md.in", "TITLE", exported->title, "ALGORITHM",
                    run->choice.variant->description, "START", start(exported), "ARRAYS",
                    arrays->str, "REFERENCE", reference, "USAGE", export->usage->str, "NEEDS",
                    export->needs->str, "OPTIONS", arena_line(exported->arena, options), "TARGET",
                    export_target_names[export->target], "DEVICE", device(exported), NULL);
    export_add_text(export, "README.md", text);
}
