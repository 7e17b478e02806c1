#include "bench/process/device_set.h"

#include "bench/errors.h"
#include "bench/execute/claims.h"
#include "bench/input/numbers.h"
#include "bench/input/options.h"
#include "bench/process/inventory.h"
#include "reports/model/text.h"

#define DEFAULT_TIMEOUT_S 60.0

void device_flags_add(GOptionContext *context, DeviceFlags *flags)
{
    const Option table[] = {
        {"device", "DEVICE", "A number or part of a name from `devices` (default: the best)",
         .value = &flags->device},
        {"timeout", "SECONDS", "The most time for one case (default 60)", .value = &flags->timeout},
        {"limits", "WHICH", "native, or minimum: only what the specs promise",
         .value = &flags->limits},
        {"disable", "LIST", "Hide extensions or features; `all` hides every one",
         .list = &flags->disabled},
        {"validate", NULL, "Fail on any fault from Vulkan validation or GL debug output",
         .flag = &flags->validate},
        {0},
    };
    options_add(context, "Device:", table);
}

// The API's features among those named, in a fixed order and joined by commas.
static char *disabled_features(GStrv names, ApiId api, GError **error)
{
    unsigned hidden = 0;
    for (char **name = names; name && *name; name++) {
        unsigned index = 0;
        const char *bare = g_str_has_prefix(*name, "GL_") ? *name + strlen("GL_") : *name;
        if (g_str_equal(bare, "all"))
            hidden = UINT_MAX;
        else if (parse_name("feature", bare, feature_names, &index, error))
            hidden |= 1U << index;
        else
            return NULL;
    }
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; feature_names[i]; i++)
        if (hidden >> i & 1 && feature_api(feature_names[i]) == api)
            text_list_add(text, ",", "%s", feature_names[i]);
    return g_string_free(text, false);
}

bool device_set_configure(DeviceSet *set, DeviceFlags flags, GError **error)
{
    static const char *const limit_names[] = {"native", "minimum", NULL};
    unsigned minimum = 0;
    *set = (DeviceSet){
        .flags = flags, .pool.setup.timeout_s = DEFAULT_TIMEOUT_S, .arena = arena_new()};
    set->claims = arena_list(set->arena);
    WorkerSetup *setup = &set->pool.setup;
    if ((flags.timeout &&
         !parse_real("--timeout", flags.timeout, 0.001, 1e6, &setup->timeout_s, error)) ||
        (flags.limits && !parse_name("limits", flags.limits, limit_names, &minimum, error)))
        return false;
    for (ApiId api = 0; api < API_COUNT; api++) {
        char *disabled = disabled_features(flags.disabled, api, error);
        if (!disabled)
            return false;
        setup->devices[api] = (DeviceRequest){.api = api,
                                              .minimum_limits = minimum && api != API_CPU,
                                              .validate = flags.validate,
                                              .disable = arena_take(set->arena, disabled)};
    }
    return true;
}

static bool flags_apply(const DeviceSet *set, unsigned apis, GError **error)
{
    const DeviceFlags *flags = &set->flags;
    bool hides = false;
    for (ApiId api = 0; api < API_COUNT; api++)
        hides |= apis >> api & 1 && *set->pool.setup.devices[api].disable;
    if (flags->disabled && !hides)
        return refuse_unused("disable", "it names no feature of their API", error);
    const char *name = flags->device     ? "device"
                       : flags->limits   ? "limits"
                       : flags->validate ? "validate"
                                         : NULL;
    return !name || apis != 1U << API_CPU || refuse_unused(name, "it is for GPU backends", error);
}

static const char *limits_label(const DeviceRequest *request, Arena *arena)
{
    g_autofree char *disabled = g_strdelimit(g_strdup(request->disable), ",", '-');
    return arena_printf(arena, "%s%s%s", request->minimum_limits ? "minimum" : "native",
                        *disabled ? "-" : "", disabled);
}

static void open_api(DeviceSet *set, ApiId api, Optional index)
{
    DeviceRequest *request = &set->pool.setup.devices[api];
    request->index = index;
    Reply reply = pool_start(&set->pool, api, set->arena);
    set->by_api[api] = reply.device;
    if (!reply.device) {
        set->trouble[api] =
            arena_printf(set->arena, "the %s device did not open: %s", api_names[api],
                         reply.outcome ? reply.outcome->reason : "");
        set->broken[api] = true;
        return;
    }
    reply.device->limits = limits_label(request, set->arena);
    reply.device->index = (Optional){0};
    reply.device->log = reply.log;
}

// Every GPU API is listed whenever one is used, so that devices keep their numbers and their rank.
static bool open_gpus(DeviceSet *set, unsigned apis, GError **error)
{
    Inventory inventory = inventory_take(set->pool.setup.command, set->arena);
    DeviceChoice choice;
    if (!inventory_choose(inventory.devices, set->flags.device, &choice, error))
        return false;
    unsigned opened = 0;
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        if (!(apis >> api & 1))
            continue;
        set->broken[api] = inventory.broken[api];
        if (choice.by_api[api])
            open_api(set, api, choice.by_api[api]->index);
        else if (inventory.trouble[api])
            set->trouble[api] = inventory.trouble[api];
        else
            set->trouble[api] = arena_printf(
                set->arena, "%s does not reach the device that --device names", api_names[api]);
        set->kinds[api] = choice.kinds[api];
        opened += set->by_api[api] != NULL;
    }
    set->paired = (Optional){.is_set = opened > 1, .value = choice.paired};
    return true;
}

static bool is_absent(const DeviceSet *set, ApiId api)
{
    return !set->by_api[api] && !set->broken[api];
}

static bool has_a_gpu(const DeviceSet *set, GError **error)
{
    g_autoptr(GString) troubles = g_string_new(NULL);
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        if (!is_absent(set, api))
            return true;
        if (set->trouble[api])
            g_string_append_printf(troubles, "\n  %s", set->trouble[api]);
    }
    return bench_error(error, EXIT_NOT_JUDGED, "there is no device to run on:%s", troubles->str);
}

static bool can_run_here(unsigned backends, GError **error)
{
    int foreign = g_bit_nth_lsf(backends & ~platform_backends(IN_BROWSER), -1);
    return foreign < 0 ||
           bench_error(error, EXIT_NOT_JUDGED, "%s has no device: %s", backend_names[foreign],
                       IN_BROWSER ? "it does not run in a browser, where webgpu does compute"
                                  : "it runs only in a browser; see `./quickstart web`");
}

bool device_set_open(DeviceSet *set, unsigned backends, bool are_named, GError **error)
{
    unsigned apis = 0;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        apis |= (backends >> backend & 1) << backend_api(backend);
    if (!can_run_here(backends, error) || !flags_apply(set, apis, error) ||
        (backends & ON_GPU && !open_gpus(set, apis, error)))
        return false;
    set->kinds[API_CPU] = DEVICE_CPU;
    if (backends & ON_CPU)
        open_api(set, API_CPU, (Optional){0});

    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (are_named && backends >> backend & 1 && is_absent(set, backend_api(backend)))
            return bench_error(error, EXIT_NOT_JUDGED, "%s has no device: %s",
                               backend_names[backend], set->trouble[backend_api(backend)]);
    return !(backends & ON_GPU) || has_a_gpu(set, error);
}

static void do_without(DeviceSet *set, ApiId api, const char *feature)
{
    DeviceRequest *request = &set->pool.setup.devices[api];
    request->disable =
        arena_printf(set->arena, "%s%s%s", request->disable, *request->disable ? "," : "", feature);
    set->by_api[api]->limits = limits_label(request, set->arena);
    pool_kill(&set->pool, api);
}

void device_set_try_claims(DeviceSet *set, unsigned backends)
{
    WorkerPool *pool = &set->pool;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        ApiId api = backend_api(backend);
        if (!((backends & ON_CLAIMS) >> backend & 1) || !set->by_api[api])
            continue;
        // A driver that dies of this will do so again in a case, which says so.
        pool_send(pool, api, (Request){.kind = REQUEST_CLAIMS, .backend = backend},
                  pool->setup.timeout_s, set->arena);
        GPtrArray *found = pool_receive(pool, api, set->arena).probes;
        g_ptr_array_extend(set->claims, found, NULL, NULL);
        for (unsigned i = 0; i < found->len; i++) {
            const ProbeRecord *claim = found->pdata[i];
            if (*claim->answer)
                do_without(set, api, claim->name);
        }
    }
}

void device_set_note_claims(const DeviceSet *set, GPtrArray *notes)
{
    for (unsigned i = 0; i < set->claims->len; i++) {
        const ProbeRecord *claim = set->claims->pdata[i];
        if (*claim->answer)
            add_note(notes, "Cases ran without %s: %s.", claim->name, claim->answer);
    }
}

void device_set_clear(DeviceSet *set)
{
    for (ApiId api = 0; api < API_COUNT; api++)
        pool_kill(&set->pool, api);
    g_clear_pointer(&set->arena, arena_free);
}

bool device_set_has_hardware(const DeviceSet *set)
{
    for (unsigned api = 0; api < GPU_API_COUNT; api++)
        if (device_set_is_hardware(set, api))
            return true;
    return false;
}

bool device_set_is_hardware(const DeviceSet *set, ApiId api)
{
    if (api == API_CPU)
        return device_set_has_hardware(set);
    return set->by_api[api] && set->by_api[api]->kind != DEVICE_SOFTWARE;
}

Outcome *device_set_absence(const DeviceSet *set, ApiId api, Arena *arena)
{
    Status status = set->broken[api] ? STATUS_ERROR : STATUS_UNSUPPORTED;
    return set->by_api[api] ? NULL : outcome_new(status, set->trouble[api], arena);
}

void device_set_append_flags(const DeviceSet *set, ApiId api, GString *command)
{
    const char *disabled = set->pool.setup.devices[api].disable;
    bool gpu = api != API_CPU;
    append_option(command, "--limits", gpu ? set->flags.limits : NULL);
    append_option(command, "--disable", *disabled ? disabled : NULL);
    append_option(command, "--device", gpu ? set->flags.device : NULL);
    append_option(command, "--timeout", set->flags.timeout);
    g_string_append(command, gpu && set->flags.validate ? " --validate" : "");
}
