#include "bench/cases/tuning.h"

#include "bench/errors.h"
#include "bench/input/text_file.h"

static bool set_knob(Choice *choice, const char *name, const json_t *value, GError **error)
{
    g_autoptr(GString) valid = g_string_new(NULL);
    for (size_t i = 0; i < MAX_KNOBS; i++) {
        const Knob *knob = &choice->variant->knobs[i];
        if (g_strcmp0(knob->name, name) != 0)
            continue;
        for (const uint32_t *option = knob->choices; *option; option++) {
            if (json_number_value(value) == *option) {
                choice->knobs[i].value = *option;
                return true;
            }
            g_string_append_printf(valid, "%s%u", valid->len ? ", " : "", *option);
        }
        return usage_error(error, "%s is one of %s", name, valid->str);
    }
    return usage_error(error, "%s has no parameter called %s", choice->variant->name, name);
}

static const Variant *find_algorithm(const Op *op, BackendId backend, const char *name,
                                     GError **error)
{
    const Variant *variant = variant_find(op, backend, name);
    if (variant && !variant->unlisted)
        return variant;
    usage_error(error, "there is no algorithm called '%s'", name);
    return NULL;
}

static bool read_entry(const json_t *entry, const Op *op, BackendId backend, Choice *choice,
                       GError **error)
{
    const char *replaces = json_text_at(entry, "replaces");
    const Variant *variant = find_algorithm(op, backend, json_text_at(entry, "algorithm"), error);
    if (!variant || (*replaces && !find_algorithm(op, backend, replaces, error)))
        return false;
    json_t *parameters = json_object_get(entry, "parameters");
    if (parameters && !json_is_object(parameters))
        return usage_error(error, "parameters are written as {\"name\": value}");
    *choice = choice_of(variant);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(parameters, name, value) {
        if (!set_knob(choice, name, value, error))
            return false;
    }
    return true;
}

static bool check_cell(const char *cell, const json_t *entry, GError **error)
{
    g_auto(GStrv) names = g_strsplit(cell, "/", 2);
    const Op *op = names[0] && names[1] ? op_find(names[0], NULL) : NULL;
    BackendId backend = 0;
    Choice choice;
    if (!op)
        return usage_error(error, "a cell is named workload/backend");
    return parse_name("backend", names[1], backend_names, &backend, error) &&
           read_entry(entry, op, backend, &choice, error);
}

json_t *tuning_load(const char *path, GError **error)
{
    g_autoptr(json_t) tuning = read_json_file(path, error);
    if (!tuning)
        return NULL;
    double format = json_number_value(json_object_get(tuning, "format"));
    json_t *cells = json_object_get(tuning, "cells");
    if (format > TUNING_FORMAT) {
        usage_error(error, "%s has the newer format %g; upgrade gpgpu-bench, or tune again", path,
                    format);
        return NULL;
    }
    if (format != TUNING_FORMAT || !json_is_object(cells)) {
        usage_error(error, "%s is not a tuning file; `gpgpu-bench tune` writes one", path);
        return NULL;
    }
    const char *cell = NULL;
    json_t *entry = NULL;
    json_object_foreach(cells, cell, entry) {
        if (!check_cell(cell, entry, error)) {
            g_prefix_error(error, "%s: %s: ", path, cell);
            // The file's names are quoted, and may hold anything.
            if (error)
                g_strdelimit((*error)->message, "\r\n\033", '?');
            return NULL;
        }
    }
    return g_steal_pointer(&tuning);
}

const char *tuning_device(const json_t *tuning, ApiId api)
{
    return json_text_at(json_object_get(json_object_get(tuning, "devices"), api_names[api]),
                        "name");
}

char *tuning_cell(const Case *c)
{
    return g_strconcat(c->op->workload, "/", backend_names[c->backend], NULL);
}

json_t *tuning_for(const json_t *tuning, const Case *c)
{
    g_autofree char *cell = tuning_cell(c);
    return g_str_equal(c->variant, "tuned") && !c->op->on_request
               ? json_object_get(json_object_get(tuning, "cells"), cell)
               : NULL;
}

json_t *tuning_entry(const Choice *choice, const char *replaces)
{
    json_t *parameters = json_object();
    for (const Symbol *knob = choice->knobs; knob->name; knob++)
        json_object_set_new(parameters, knob->name, json_integer(knob->value));
    return json_pack("{ss so ss*}", "algorithm", choice->variant->name, "parameters", parameters,
                     "replaces", replaces);
}

void tuning_apply(const json_t *entry, const Case *c, Choice *choice)
{
    const char *replaces = json_text_at(entry, "replaces");
    Choice tuned;
    if ((!*replaces || g_str_equal(replaces, choice->variant->name)) &&
        read_entry(entry, c->op, c->backend, &tuned, NULL))
        *choice = tuned;
}
