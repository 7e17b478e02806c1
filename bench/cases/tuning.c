#include "bench/cases/tuning.h"

#include "bench/errors.h"

// clang-format off
const Schema TUNING_ENTRY_SCHEMA = SCHEMA(TuningEntry,
    {FIELD(TuningEntry, algorithm), FIELD_TEXT},
    {FIELD(TuningEntry, parameters), FIELD_PROPERTIES, .always = true},
    {FIELD(TuningEntry, replaces), FIELD_TEXT},
    {FIELD(TuningEntry, measured_on), FIELD_TEXT},
    {FIELD(TuningEntry, gain), FIELD_NUMBER});
// clang-format on

bool variant_is_candidate(const Variant *variant, BackendId backend)
{
    return variant_competes(variant, backend) && !g_str_equal(variant->name, "textbook");
}

char *tuning_cell(const Op *op, BackendId backend)
{
    return g_strconcat(op->workload, "/", backend_names[backend], NULL);
}

Properties *choice_parameters(const Choice *choice, Arena *arena)
{
    Properties *parameters = arena_list(arena);
    for (const Symbol *knob = choice->knobs; knob->name; knob++)
        properties_add_number(parameters, arena, knob->name, knob->value);
    return parameters;
}

TuningEntry *tuning_entry_new(const Choice *choice, Arena *arena)
{
    TuningEntry *entry = schema_new(&TUNING_ENTRY_SCHEMA, arena);
    entry->algorithm = choice->variant->name;
    entry->parameters = choice_parameters(choice, arena);
    return entry;
}

static bool set_knob(Choice *choice, const char *name, double value, GError **error)
{
    g_autoptr(GString) valid = g_string_new(NULL);
    for (size_t i = 0; i < MAX_KNOBS; i++) {
        const Knob *knob = &choice->variant->knobs[i];
        if (g_strcmp0(knob->name, name) != 0)
            continue;
        for (const uint32_t *option = knob->choices; *option; option++) {
            if (value == *option) {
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

bool tuning_entry_read(const TuningEntry *entry, const Op *op, BackendId backend, Choice *choice,
                       GError **error)
{
    const Variant *variant = find_algorithm(op, backend, entry->algorithm, error);
    if (!variant || (*entry->replaces && !find_algorithm(op, backend, entry->replaces, error)))
        return false;
    *choice = choice_of(variant);
    for (unsigned i = 0; i < entry->parameters->len; i++) {
        const char *name = ((const Property *)entry->parameters->pdata[i])->name;
        if (!set_knob(choice, name, properties_number(entry->parameters, name, 0), error))
            return false;
    }
    return true;
}

void tuning_apply(const TuningEntry *entry, const Case *c, Choice *choice)
{
    Choice tuned;
    if ((!*entry->replaces || g_str_equal(entry->replaces, choice->variant->name)) &&
        tuning_entry_read(entry, c->op, c->backend, &tuned, NULL))
        *choice = tuned;
}
