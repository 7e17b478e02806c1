#include "backends/api.h"

G_DEFINE_QUARK(gpgpu_backend_error, backend_error)

bool backend_fail(GError **error, BackendError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BACKEND_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

void *device_new(const Api *api, size_t size, const DeviceOptions *options)
{
    Device *device = g_malloc0(size);
    *device = (Device){
        .api = api, .options = *options, .capabilities = g_array_new(false, false, sizeof(Symbol))};
    return device;
}

void device_close(Device *device)
{
    if (!device)
        return;
    if (device->api->close)
        device->api->close(device);
    g_array_unref(device->capabilities);
    g_free(device);
}

void job_release(Job *job)
{
    if (job)
        job->device->api->release(job);
}

// panfrost has the shortest watchdog: it ends a job after 500 ms, and GL does not report that.
size_t job_submission_work(const Job *job)
{
    enum { TARGET_MS = 100, MIN_WORK = 1 << 16, UNMEASURED_WORK = 1 << 23 };
    if (job->device->info.kind == DEVICE_SOFTWARE)
        return SUBMISSION_WORK;
    if (job->words_per_ms == 0)
        return UNMEASURED_WORK;
    return (size_t)CLAMP(job->words_per_ms * TARGET_MS, MIN_WORK, (double)SUBMISSION_WORK);
}

void job_note_speed(Job *job, const Dispatch *dispatch)
{
    if (dispatch->no_wait)
        return;
    double work = 0;
    for (size_t i = 0; i < job->plan->steps->len; i++)
        if (plan_step_at(job->plan, i)->shader)
            work += (double)step_work(job->plan, plan_step_at(job->plan, i));
    job->words_per_ms = work * MAX(dispatch->repeats, 1) / dispatch->wall_ms;
}

static void take_runs(const PlanPart *part, const uint32_t *array, uint32_t *output)
{
    array += part->first;
    for (size_t i = 0; i < part->words; array += part->stride)
        for (size_t k = 0; k < part->run && i < part->words; k++)
            output[i++] = array[k];
}

bool job_read_output(Job *job, ArrayReader *read, uint32_t *output, GError **error)
{
    const Plan *plan = job->plan;
    if (plan->part_count == 0)
        return read(job, plan->output, output, plan->output_words, error);
    g_autofree uint32_t *whole = NULL;
    ArrayId held = 0;
    for (size_t i = 0; i < plan->part_count; output += plan->parts[i++].words) {
        const PlanPart *part = &plan->parts[i];
        if (!part->stride && !read(job, part->array, output, part->words, error))
            return false;
        if (!part->stride)
            continue;
        if (!whole || part->array != held) {
            size_t words = plan_array_at(plan, part->array)->words;
            whole = g_renew(uint32_t, whole, words);
            held = part->array;
            if (!read(job, held, whole, words, error))
                return false;
        }
        take_runs(part, whole, output);
    }
    return true;
}

void device_record(Device *device, const char *capability, size_t value)
{
    Symbol entry = {capability, (uint32_t)MIN(value, UINT32_MAX)};
    g_array_append_val(device->capabilities, entry);
}

void device_set_uuid(DeviceInfo *info, const uint8_t uuid[16])
{
    for (size_t i = 0; i < 16; i++)
        g_snprintf(info->uuid + 2 * i, 3, "%02x", uuid[i]);
}

DeviceKind device_kind_by_name(const char *name)
{
    bool software = g_regex_match_simple("llvmpipe|softpipe|swiftshader|software|basic render",
                                         name, G_REGEX_CASELESS, 0);
    return software ? DEVICE_SOFTWARE : DEVICE_HARDWARE;
}

bool feature_allowed(const Device *device, const char *name)
{
    g_assert(g_strv_contains(feature_names, name));
    return !device->options.disabled || !g_strv_contains(device->options.disabled, name);
}

size_t device_limit(Device *device, const char *name, size_t reported, size_t promised)
{
    size_t used = device->options.minimum_limits ? MIN(reported, promised) : reported;
    device_record(device, name, used);
    return used;
}

bool device_feature(Device *device, const char *name, bool present)
{
    bool used = present && feature_allowed(device, name);
    device_record(device, name, used);
    return used;
}

size_t array_bytes(const Plan *plan, ArrayId array)
{
    return round_up(plan_array_at(plan, array)->words, 4) * sizeof(uint32_t);
}

size_t binding_bytes(const Plan *plan, const Binding *binding)
{
    size_t rest = plan_array_at(plan, binding->array)->words - binding->offset;
    return round_up(binding->words ? binding->words : rest, 4) * sizeof(uint32_t);
}

bool step_fits(const Plan *plan, const Step *step, const Caps *caps, const LimitNames *names,
               GError **error)
{
    if (step->extent > caps->max_workgroups)
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED, "needs %zu workgroups, and %s is %u",
                            step->extent, names->workgroups, caps->max_workgroups);
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        const Binding *binding = &step->bindings[i];
        size_t bytes = binding_bytes(plan, binding);
        size_t max_bytes = caps_view_words(caps, binding->view) * sizeof(uint32_t);
        if (bytes > max_bytes)
            return backend_fail(
                error, BACKEND_ERROR_UNSUPPORTED,
                "binds %zu bytes of %s at once, and %s allows %zu", bytes, binding->name,
                binding->view == VIEW_BUFFER ? names->buffer_range : names->view_texels, max_bytes);
    }
    return true;
}

const uint32_t *array_contents(const PlanArray *array, const uint32_t *const *inputs)
{
    return array->role == ARRAY_INPUT ? inputs[array->input] : array->table;
}
