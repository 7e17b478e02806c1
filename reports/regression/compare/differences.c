// Says in words what two runs, or two records of a case, do not have in common.
#include "reports/regression/compare/model.h"
#include "reports/regression/device_identity.h"

static void add_if_different(GString *list, const char *what, const char *base, const char *new)
{
    if (!g_str_equal(base, new))
        text_list_add(list, "; ", "%s: %s → %s", what, *base ? base : "none", *new ? new : "none");
}

static const char *keep(Arena *arena, GString *list)
{
    return arena_take(arena, g_string_free(list, false));
}

static void add_if_other(GString *list, const char *what, const char *base, const char *new,
                         char *(*identity)(const char *))
{
    if (g_str_equal(base, new))
        return;
    g_autofree char *base_identity = identity(base);
    g_autofree char *new_identity = identity(new);
    if (!g_str_equal(base_identity, new_identity))
        add_if_different(list, what, base, new);
}

const char *machine_difference(Arena *arena, const Result *base, const Result *new)
{
    GString *list = g_string_new(NULL);
    add_if_other(list, "host", base->testbed->host, new->testbed->host, host_identity);
    if (base->device && new->device) {
        add_if_other(list, "device", base->device->name, new->device->name, device_identity);
        add_if_different(list, "limits", base->device->limits, new->device->limits);
    }
    return keep(arena, list);
}

const char *problem_difference(Arena *arena, const Result *base, const Result *new)
{
    GString *list = g_string_new(NULL);
    add_if_different(list, "input hash", base->outcome.input_hash, new->outcome.input_hash);
    // A file that has only moved is the same input, and its id holds the other parameters.
    if (!*base->files && !properties_equal(base->key.parameters, new->key.parameters))
        add_if_different(list, "parameters", base->parameters, new->parameters);
    if (result_is_timed(base) && result_is_timed(new))
        add_if_different(list, "cache", base->outcome.cache, new->outcome.cache);
    return keep(arena, list);
}

// A side that does not say, such as an older build, differs in nothing.
static void add_if_changed(GString *list, const char *what, double base, double new)
{
    if (base >= 0 && new >= 0)
        add_if_different(list, what, text_count(base).text, text_count(new).text);
}

const char *plan_difference(Arena *arena, const Result *base, const Result *new)
{
    GString *list = g_string_new(NULL);
    add_if_different(list, "algorithm", base->outcome.algorithm, new->outcome.algorithm);
    add_if_different(list, "tuning", base->tuning, new->tuning);
    add_if_different(list, "path", base->outcome.path, new->outcome.path);
    add_if_different(list, "passes", text_count(base->outcome.passes).text,
                     text_count(new->outcome.passes).text);
    if (list->len == 0 && *base->outcome.plan_hash && *new->outcome.plan_hash &&
        !g_str_equal(base->outcome.plan_hash, new->outcome.plan_hash))
        g_string_append(list, "shader source, constants or extents");
    StepSummary before = outcome_worst_shader(&base->outcome);
    StepSummary after = outcome_worst_shader(&new->outcome);
    add_if_changed(list, "registers", before.registers, after.registers);
    add_if_changed(list, "spills", before.spills, after.spills);
    add_if_changed(list, "waves", before.waves, after.waves);
    return keep(arena, list);
}

static void add_note(Arena *arena, GPtrArray *notes, const char *subject, GString *list)
{
    const char *text = keep(arena, list);
    if (*text)
        g_ptr_array_add(notes, (char *)arena_printf(arena, "%s differ in %s.", subject, text));
}

void testbed_differences(Arena *arena, const Testbed *base, const Testbed *new, GPtrArray *notes)
{
    GString *list = g_string_new(NULL);
    add_if_different(list, "host", base->host, new->host);
    add_if_different(list, "environment", base->environment, new->environment);
    add_note(arena, notes, "The runs", list);
    for (ApiId api = 0; api < API_COUNT; api++) {
        if (!base->devices[api] || !new->devices[api])
            continue;
        list = g_string_new(NULL);
        add_if_different(list, "device", base->devices[api]->name, new->devices[api]->name);
        add_if_different(list, "limits", base->devices[api]->limits, new->devices[api]->limits);
        add_if_different(list, "driver", base->devices[api]->driver, new->devices[api]->driver);
        add_note(arena, notes, arena_printf(arena, "The %s sides", api_names[api]), list);
    }
}
