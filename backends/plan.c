#include "backends/plan.h"

#include "backends/glsl/intern.h"
#include "backends/source.h"

Plan *plan_new(void)
{
    Plan *plan = g_new0(Plan, 1);
    plan->arrays = g_array_new(false, false, sizeof(PlanArray));
    plan->steps = g_array_new(false, false, sizeof(Step));
    plan->path = g_string_new(NULL);
    plan->kept = g_ptr_array_new_with_free_func(g_free);
    return plan;
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    g_array_unref(plan->arrays);
    g_array_unref(plan->steps);
    g_string_free(plan->path, true);
    g_ptr_array_unref(plan->kept);
    g_free(plan->lacks);
    g_free(plan);
}

ArrayId plan_array(Plan *plan, PlanArray array)
{
    g_assert(array.words > 0);
    if (!array.group)
        array.group = 4;
    if (array.table)
        g_ptr_array_add(plan->kept, array.table);
    g_array_append_val(plan->arrays, array);
    return plan->arrays->len;
}

void plan_output(Plan *plan, ArrayId array, size_t words)
{
    g_assert(words <= plan_array_at(plan, array)->words);
    plan->output = array;
    plan->output_words = words;
}

void plan_output_parts(Plan *plan, const PlanPart *parts, size_t count)
{
    plan->parts = plan_keep(plan, parts, count * sizeof *parts);
    plan->part_count = count;
    plan->output = parts->array;
    plan->output_words = 0;
    for (size_t i = 0; i < count; i++)
        plan->output_words += parts[i].words;
}

bool plan_is_output(const Plan *plan, ArrayId array)
{
    for (size_t i = 0; i < plan->part_count; i++)
        if (plan->parts[i].array == array)
            return true;
    return array == plan->output;
}

// The entry called `name`, or else the free one at the end of the list.
static Symbol *find_symbol(Symbol *symbols, const char *name)
{
    Symbol *symbol = symbols;
    while (symbol->name && !g_str_equal(symbol->name, name))
        symbol++;
    g_assert(symbol < symbols + MAX_SYMBOLS - 1);
    return symbol;
}

void plan_define(Plan *plan, const char *name, uint32_t value)
{
    *find_symbol(plan->defines, name) = (Symbol){name, value};
}

void plan_constant(Plan *plan, const char *name, uint32_t value)
{
    *find_symbol(plan->constants, name) = (Symbol){name, value};
}

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

bool shader_uses(const char *body, const char *name)
{
    for (const char *at = strstr(body, name); at; at = strstr(at + 1, name)) {
        const char *line = at;
        while (line > body && line[-1] != '\n')
            line--;
        if (!(at > line && is_name_character(at[-1])) && !is_name_character(at[strlen(name)]) &&
            !g_strstr_len(line, at - line, "//"))
            return true;
    }
    return false;
}

static bool shader_unrolls(const char *body, const char *name)
{
    g_autofree char *macro = g_strconcat("UNROLL_", name, NULL);
    return shader_uses(body, macro);
}

// Leaving out what a shader never uses lets plans share its program.
static void inherit_symbols(Symbol *own, const Symbol *shared, const char *body)
{
    for (; shared->name; shared++) {
        if (!shader_uses(body, shared->name) && !shader_unrolls(body, shared->name))
            continue;
        Symbol *symbol = find_symbol(own, shared->name);
        if (!symbol->name)
            *symbol = *shared;
    }
}

static const char *symbols_as_macros(const Step *step)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Symbol *define = step->defines; define->name; define++) {
        g_string_append_printf(text, "#define %s %u\n", define->name, define->value);
        if (!shader_unrolls(step->body, define->name))
            continue;
        g_string_append_printf(text, "#define UNROLL_%s(f)", define->name);
        for (uint32_t i = 0; i < define->value; i++)
            g_string_append_printf(text, " f(%uu);", i);
        g_string_append_c(text, '\n');
    }
    for (const Symbol *constant = step->constants; constant->name; constant++) {
        g_string_append(text, constant == step->constants ? "#define CONSTANTS " : ", ");
        g_string_append(text, constant->name);
    }
    g_string_append_c(text, '\n');
    // There may be thousands, so each goes with its last plan.
    return g_ref_string_new_intern(text->str);
}

static bool is_full(const Plan *plan)
{
    return plan->max_steps && plan->steps->len >= plan->max_steps;
}

ArrayId plan_add(Plan *plan, const Step *step)
{
    if (is_full(plan))
        return step->target;
    g_array_append_vals(plan->steps, step, 1);
    Step *added = plan_step_at(plan, plan->steps->len - 1);
    if (added->kind == STEP_GATHER) {
        const PlanArray *target = plan_array_at(plan, added->target);
        added->extent = div_up(target->words, target->group);
    }
    if (added->shader) {
        added->body = added->body ? intern(added->body) : source_expanded(added->shader);
        inherit_symbols(added->defines, plan->defines, added->body);
        inherit_symbols(added->constants, plan->constants, added->body);
        added->macros = symbols_as_macros(added);
    }
    return added->target;
}

void plan_repeat(Plan *plan, size_t first, size_t end, ArrayId from, ArrayId to)
{
    for (size_t i = first; i < end && !is_full(plan); i++) {
        Step step = *plan_step_at(plan, i);
        for (size_t b = 0; b < MAX_BINDINGS; b++)
            step.bindings[b].array = step.bindings[b].array == from ? to : step.bindings[b].array;
        g_array_append_val(plan->steps, step);
    }
}

size_t plan_passes(const Plan *plan)
{
    size_t passes = 0;
    for (size_t i = 0; i < plan->steps->len; i++)
        passes += plan_step_at(plan, i)->shader || plan_step_at(plan, i)->function;
    return passes;
}

bool plan_knows_extent(const Plan *plan, size_t step)
{
    const Step *before = step > 0 ? plan_step_at(plan, step - 1) : NULL;
    return before && before->kind == STEP_READBACK &&
           before->target == plan_step_at(plan, step)->extent_from;
}

size_t plan_longest_target(const Plan *plan, StepKind kind)
{
    size_t words = 0;
    for (size_t i = 0; i < plan->steps->len; i++)
        if (plan_step_at(plan, i)->kind == kind)
            words = MAX(words, plan_array_at(plan, plan_step_at(plan, i)->target)->words);
    return words;
}

uint64_t step_work(const Plan *plan, const Step *step)
{
    if (step->work)
        return step->work;
    uint64_t work = step->target ? plan_array_at(plan, step->target)->words : 0;
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        const Binding *binding = &step->bindings[i];
        work += binding->words ? binding->words : plan_array_at(plan, binding->array)->words;
    }
    return work;
}

uint64_t plan_work(const Plan *plan)
{
    uint64_t work = 0;
    for (size_t i = 0; i < plan->steps->len; i++)
        work += step_work(plan, plan_step_at(plan, i));
    return work;
}

uint32_t constant_value(const Symbol *constant, bool compiled)
{
    return compiled || !g_str_equal(constant->name, "inputs_ready") ? constant->value : 0;
}

const char *step_kind_name(StepKind kind)
{
    static const char *const names[] = {"gather", "scatter", "compute", "clear",
                                        "copy",   "host",    "submit",  "readback"};
    return names[kind];
}

void *plan_keep(Plan *plan, const void *data, size_t size)
{
    void *copy = g_memdup2(data, size);
    g_ptr_array_add(plan->kept, copy);
    return copy;
}

void plan_note_path(Plan *plan, const char *choice)
{
    if (!strstr(plan->path->str, choice))
        g_string_append_printf(plan->path, "%s%s", plan->path->len ? "; " : "", choice);
}

void plan_lacks(Plan *plan, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!plan->lacks)
        plan->lacks = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}
