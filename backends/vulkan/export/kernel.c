// Writes kernel.c, as calls of what gpu.h.in declares.
#include "backends/glsl/gaps.h"
#include "backends/vulkan/export/export.h"

enum { MAX_PERIOD = 512, MIN_REPEATS = 3 };

typedef struct {
    const VulkanJob *job;
    const Plan *plan;
    Export *export;
    GString *members, *create;
    GHashTable *passes; // each one's name by its PassInfo, so that equal steps share one
    GHashTable *names;  // how many passes each shader has
} Writer;

static void write_buffers(const Writer *writer)
{
    for (ArrayId id = 1; id <= writer->plan->arrays->len; id++) {
        const char *name = export_array_name(writer->plan, id);
        g_string_append_printf(writer->members, "    Buffer *%s_buffer;\n", name);
        g_string_append_printf(writer->create, "    k->%s_buffer = gpu_buffer(gpu, %zu);\n", name,
                               array_bytes(writer->plan, id));
        if (plan_array_at(writer->plan, id)->role == ARRAY_TABLE)
            g_string_append_printf(writer->create,
                                   "    gpu_write_file(gpu, k->%s_buffer, \"%s\");\n", name,
                                   export_table(writer->export, writer->plan, id));
    }
}

static char *pass_info(const Plan *plan, const Step *step, const char *program)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "        .shader = \"shaders/%s.spv\",\n        .bindings = {\n",
                    program);
    for (uint32_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        VulkanDescriptor descriptor = vulkan_descriptor(plan, step, i);
        g_string_append_printf(
            text, "            {%u, %s, k->%s_buffer, .offset = %zu, .bytes = %zu",
            descriptor.number, descriptor_type_name(descriptor.type),
            export_array_name(plan, step->bindings[i].array), descriptor.offset, descriptor.bytes);
        if (descriptor.format)
            g_string_append_printf(text, ",\n             .format = %s",
                                   format_name(descriptor.format));
        g_string_append(text, "},\n");
    }
    g_string_append(text, step->constants->name ? "        },\n        .constants = {\n" : "");
    for (const Symbol *constant = step->constants; constant->name; constant++)
        g_string_append_printf(text, "            %uu, // %s\n", constant->value, constant->name);
    return g_string_free(g_string_append(text, "        },\n"), false);
}

// Creates the step's pass unless there is one like it, and gives its name.
static const char *pass_name(const Writer *writer, size_t index)
{
    const char *program = export_program(writer->export, (Job *)&writer->job->base, index);
    g_autofree char *info = pass_info(writer->plan, plan_step_at(writer->plan, index), program);
    char *name = g_hash_table_lookup(writer->passes, info);
    if (name)
        return name;
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->names, program)) + 1;
    g_hash_table_insert(writer->names, (void *)program, GUINT_TO_POINTER(number));
    name = g_strdup_printf(number > 1 ? "%s_pass%u" : "%s_pass", program, number);
    g_string_append_printf(writer->members, "    Pass *%s;\n", name);
    g_string_append_printf(writer->create, "\n    k->%s = gpu_pass(gpu, (PassInfo){\n%s    });\n",
                           name, info);
    g_hash_table_insert(writer->passes, g_steal_pointer(&info), name);
    return name;
}

// The first sentence of the shader's opening comment.
static void write_comment(const Step *step, GString *text)
{
    bool ended = false;
    for (const char *at = step->body; !ended && g_str_has_prefix(at, OPENING);) {
        at += strlen(OPENING);
        size_t length = strcspn(at, "\n");
        const char *stop = g_strstr_len(at, (gssize)length, ". ");
        ended = stop || at[length - 1] == '.';
        g_autofree char *line = g_strndup(at, stop ? (size_t)(stop + 1 - at) : length);
        // ??/ at the end of a line would join the next to it.
        g_string_append_printf(text, "//%s\n", g_strdelimit(line, "?", '.'));
        at += length + 1;
    }
}

static void write_launch(const Writer *writer, size_t index, GString *text)
{
    const Step *step = plan_step_at(writer->plan, index);
    const char *pass = pass_name(writer, index);
    write_comment(step, text);
    if (!step->extent_from)
        g_string_append_printf(text, "gpu_dispatch(gpu, k->%s, %zu);\n", pass, step->extent);
    else if (plan_knows_extent(writer->plan, index))
        g_string_append_printf(
            text, "gpu_dispatch(gpu, k->%s, *k->read_back < %zu ? *k->read_back : %zu);\n", pass,
            step->extent, step->extent);
    else
        g_string_append_printf(text, "gpu_dispatch_indirect(gpu, k->%s, k->%s_buffer);\n", pass,
                               export_array_name(writer->plan, step->extent_from));
}

static void write_step(const Writer *writer, size_t index, GString *text)
{
    static const char *const readers[] = {"READER_NONE", "READER_INDIRECT", "READER_HOST"};
    const Step *step = plan_step_at(writer->plan, index);
    const char *target = step->target ? export_array_name(writer->plan, step->target) : NULL;
    Reader reader = READER_NONE;
    if (vulkan_barrier_before(writer->plan, index, index > 0, &reader))
        g_string_append_printf(text, "gpu_barrier(gpu, %s);\n", readers[reader]);
    if (step->kind == STEP_CLEAR)
        g_string_append_printf(text, "gpu_clear(gpu, k->%s_buffer);\n", target);
    else if (step->kind == STEP_COPY)
        g_string_append_printf(text, "gpu_copy(gpu, k->%s_buffer, k->%s_buffer);\n",
                               export_array_name(writer->plan, step->bindings[0].array), target);
    else if (step->kind == STEP_READBACK)
        g_string_append_printf(text, "gpu_read(gpu, k->%s_buffer, k->read_back, %zu);\n", target,
                               plan_array_at(writer->plan, step->target)->words * sizeof(uint32_t));
    else if (step->kind == STEP_COMPUTE)
        write_launch(writer, index, text);
}

// How often the `period` steps from `first` on come in a row.
static size_t repeats(const GPtrArray *steps, size_t first, size_t period)
{
    size_t end = first + period;
    while (end < steps->len && g_str_equal(steps->pdata[end], steps->pdata[end - period]))
        end++;
    return (end - first) / period;
}

static void write_folded(const GPtrArray *steps, size_t first, size_t end, int depth, GString *text)
{
    while (first < end) {
        size_t period = 1, count = 1;
        for (size_t each = 1; each <= MIN(MAX_PERIOD, (end - first) / MIN_REPEATS); each++) {
            size_t times = MIN(repeats(steps, first, each), (end - first) / each);
            if (times >= MIN_REPEATS && times * each > count * period) {
                period = each;
                count = times;
            }
        }
        if (count > 1) {
            char counter = (char)('a' + depth - 1);
            g_string_append_printf(text, "%*sfor (long %c = 0; %c < %zu; %c++) {\n", 4 * depth, "",
                                   counter, counter, count, counter);
            write_folded(steps, first, first + period, depth + 1, text);
            g_string_append_printf(text, "%*s}\n", 4 * depth, "");
        } else {
            g_auto(GStrv) lines = g_strsplit(steps->pdata[first], "\n", -1);
            for (char **line = lines; *line && line[1]; line++)
                g_string_append_printf(text, "%*s%s\n", 4 * depth, "", *line);
        }
        first += count * period;
    }
}

static char *dispatch_code(const Writer *writer)
{
    const Plan *plan = writer->plan;
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    uint64_t work = 0;
    for (size_t i = 0; i < plan->steps->len; i++) {
        GString *step = g_string_new(NULL);
        write_step(writer, i, step);
        if (vulkan_ends_submission(writer->job, i, &work) && i + 1 < plan->steps->len &&
            plan_step_at(plan, i)->kind != STEP_READBACK)
            g_string_append(step, "gpu_submit(gpu);\n");
        g_ptr_array_add(steps, g_string_free(step, false));
    }
    GString *text = g_string_new(NULL);
    if (plan_longest_target(plan, STEP_READBACK))
        g_string_append_printf(writer->members, "    uint32_t read_back[%zu];\n",
                               plan_longest_target(plan, STEP_READBACK));
    write_folded(steps, 0, steps->len, 1, text);
    return g_string_free(g_string_append(text, "    gpu_barrier(gpu, READER_HOST);\n"), false);
}

static char *upload_code(const Plan *plan)
{
    GString *text = g_string_new(NULL);
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        const PlanArray *array = plan_array_at(plan, id);
        if (array->role == ARRAY_INPUT)
            g_string_append_printf(text, "    gpu_write(k->gpu, k->%s_buffer, %s, %zu);\n",
                                   export_array_name(plan, id),
                                   export_input_name(plan, array->input),
                                   array->words * sizeof(uint32_t));
    }
    return g_string_free(text, false);
}

static char *read_code(const Plan *plan)
{
    GString *text = g_string_new(NULL);
    PlanPart part;
    for (size_t i = 0; (part = result_part(plan, i)).array; i++) {
        const char *name = export_array_name(plan, part.array);
        if (part.stride)
            g_string_append_printf(
                text, "    gpu_read_runs(k->gpu, k->%s_buffer, words, %zu, %u, %u, %u);\n", name,
                part.words, part.first, part.run, part.stride);
        else
            g_string_append_printf(text, "    gpu_read(k->gpu, k->%s_buffer, words, %zu);\n", name,
                                   part.words * sizeof(uint32_t));
        if (i + 1 < plan->part_count)
            g_string_append_printf(text, "    words += %zu;\n", part.words);
    }
    return g_string_free(text, false);
}

void add_kernel_c(const VulkanJob *job, Export *export, const char *needs)
{
    const Plan *plan = job->base.plan;
    g_autoptr(GString) members = g_string_new(NULL);
    g_autoptr(GString) create = g_string_new(NULL);
    g_autoptr(GHashTable) passes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    Writer writer = {.job = job,
                     .plan = plan,
                     .export = export,
                     .members = members,
                     .create = create,
                     .passes = passes,
                     .names = names};
    write_buffers(&writer);
    g_autofree char *dispatch = dispatch_code(&writer);
    g_autofree char *upload = upload_code(plan);
    g_autofree char *read = read_code(plan);
    g_autofree char *text =
        export_fill("shaders/vulkan/export/kernel.c.in", "MEMBERS", members->str, "NEEDS", needs,
                    "CREATE", create->str, "PARAMETERS", export->upload_parameters, "UPLOAD",
                    upload, "DISPATCH", dispatch, "READ", read, NULL);
    export_add_text(export, "kernel.c", text);
}
