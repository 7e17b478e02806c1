#include "bench/process/device_set.h"

#include "bench/errors.h"
#include "bench/input/numbers.h"
#include "bench/input/options.h"
#include "bench/process/inventory.h"
#include "reports/model/text.h"

#define DEFAULT_TIMEOUT_S 60.0
#define OPEN_TIMEOUT_S 60.0

void rig_options(GOptionContext *context, RigOptions *options)
{
    const Option table[] = {
        {"device", "DEVICE", "A number or part of a name from `devices` (default: the best)",
         .value = &options->device},
        {"timeout", "SECONDS", "The most time for one case (default 60)",
         .value = &options->timeout},
        {"limits", "WHICH", "native, or minimum: only what the specs promise",
         .value = &options->limits},
        {"disable", "LIST", "Hide extensions or features; `all` hides every one",
         .list = &options->disabled},
        {"validate", NULL, "Fail on any message from Vulkan validation or GL debug output",
         .flag = &options->validate},
        {0},
    };
    options_add(context, "Device:", table);
}

void rig_options_clear(RigOptions *options)
{
    g_free(options->device);
    g_free(options->limits);
    g_free(options->timeout);
    g_strfreev(options->disabled);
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

static char *reproducing_flags(const RigOptions *options, ApiId api, const char *disabled)
{
    GString *flags = g_string_new(NULL);
    bool gpu = api != API_CPU;
    append_option(flags, "--limits", gpu ? options->limits : NULL);
    append_option(flags, "--disable", *disabled ? disabled : NULL);
    append_option(flags, "--device", gpu ? options->device : NULL);
    append_option(flags, "--timeout", options->timeout);
    g_string_append(flags, gpu && options->validate ? " --validate" : "");
    return g_string_free(flags, false);
}

bool rig_configure(Rig *rig, const RigOptions *options, GError **error)
{
    static const char *const limit_names[] = {"native", "minimum", NULL};
    unsigned minimum = 0;
    rig->timeout_s = DEFAULT_TIMEOUT_S;
    if ((options->timeout &&
         !parse_real("--timeout", options->timeout, 0.001, 1e6, &rig->timeout_s, error)) ||
        (options->limits && !parse_name("limits", options->limits, limit_names, &minimum, error)))
        return false;
    for (ApiId api = 0; api < API_COUNT; api++) {
        g_autofree char *disabled = disabled_features(options->disabled, api, error);
        if (!disabled)
            return false;
        rig->open_requests[api] =
            json_pack("{ss ss sb ss sb}", "do", "open", "api", api_names[api], "minimum_limits",
                      minimum, "disable", disabled, "validate", options->validate);
        rig->flags[api] = reproducing_flags(options, api, disabled);
    }
    return true;
}

static bool options_apply(const Rig *rig, const RigOptions *options, unsigned apis, GError **error)
{
    bool hides = false;
    for (ApiId api = 0; api < API_CPU; api++)
        hides |= apis >> api & 1 && *json_text_at(rig->open_requests[api], "disable");
    if (options->disabled && !hides)
        return refuse_unused("disable", "it names no feature of their API", error);
    const char *name = options->device     ? "device"
                       : options->limits   ? "limits"
                       : options->validate ? "validate"
                                           : NULL;
    return !name || apis != 1U << API_CPU || refuse_unused(name, "it is for GPU backends", error);
}

static Answer start_worker(const Rig *rig, Crew *crew, ApiId api)
{
    g_autoptr(GError) error = NULL;
    crew->links[api] = link_start(rig->command, &error);
    if (!crew->links[api])
        return (Answer){NULL, STATUS_ERROR,
                        g_strconcat("cannot start a worker: ", error->message, NULL)};
    link_send(crew->links[api], json_copy(rig->open_requests[api]),
              MAX(rig->timeout_s, OPEN_TIMEOUT_S));
    return crew_receive(crew, api);
}

static json_t *limits_label(const json_t *request, ApiId api)
{
    bool minimum = api != API_CPU && json_is_true(json_object_get(request, "minimum_limits"));
    g_autofree char *disabled = g_strdelimit(g_strdup(json_text_at(request, "disable")), ",", '-');
    return json_sprintf("%s%s%s", minimum ? "minimum" : "native", *disabled ? "-" : "", disabled);
}

static void open_api(Rig *rig, ApiId api, const json_t *side)
{
    json_object_set(rig->open_requests[api], "index", json_object_get(side, "index"));
    g_auto(Answer) answer = start_worker(rig, &rig->crew, api);
    json_t *device = rig->devices[api] = json_incref(json_object_get(answer.reply, "device"));
    if (!device) {
        rig->trouble[api] =
            g_strdup_printf("the %s device did not open: %s", api_names[api], answer.reason);
        rig->trouble_status[api] = STATUS_ERROR;
        return;
    }
    json_object_del(device, "index");
    json_object_set_new(device, "limits", limits_label(rig->open_requests[api], api));
}

static bool is_absent(const Rig *rig, ApiId api)
{
    return !rig->devices[api] && rig->trouble_status[api] != STATUS_ERROR;
}

static bool has_devices(const Rig *rig, unsigned apis, unsigned required, GError **error)
{
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (required >> backend & 1 && is_absent(rig, backend_api(backend)))
            return bench_error(error, EXIT_NOTHING_RAN, "%s has no device: %s",
                               backend_names[backend], rig->trouble[backend_api(backend)]);
    if (!(apis & ~(1U << API_CPU)) || !is_absent(rig, API_GLES) || !is_absent(rig, API_VULKAN))
        return true;
    g_autoptr(GString) troubles = g_string_new(NULL);
    for (ApiId api = 0; api < API_CPU; api++)
        if (rig->trouble[api])
            g_string_append_printf(troubles, "\n  %s", rig->trouble[api]);
    return bench_error(error, EXIT_NOTHING_RAN, "there is no device to run on:%s", troubles->str);
}

bool rig_open(Rig *rig, const RigOptions *options, unsigned backends, unsigned required,
              GError **error)
{
    unsigned apis = 0;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        apis |= (backends >> backend & 1) << backend_api(backend);
    if (!options_apply(rig, options, apis, error))
        return false;

    // Both APIs are listed whenever one is used, so that devices keep their numbers and their rank.
    g_auto(Inventory) inventory = {.command = rig->command};
    DeviceChoice choice;
    inventory_take(&inventory, apis == 1U << API_CPU ? 0 : UINT_MAX);
    if (!inventory_choose(&inventory, options->device, &choice, error))
        return false;
    rig->paired = choice.paired;

    for (ApiId api = 0; api < API_COUNT; api++) {
        if (!(apis >> api & 1))
            continue;
        bool broken = api != API_CPU && inventory.broken[api];
        rig->trouble_status[api] = broken ? STATUS_ERROR : STATUS_UNSUPPORTED;
        if (api == API_CPU || choice.sides[api])
            open_api(rig, api, api == API_CPU ? NULL : choice.sides[api]);
        else if (inventory.trouble[api])
            rig->trouble[api] = g_strdup(inventory.trouble[api]);
        else
            rig->trouble[api] =
                g_strdup_printf("%s does not reach the device that --device names", api_names[api]);
    }
    return has_devices(rig, apis, required, error);
}

void rig_clear(Rig *rig)
{
    for (ApiId api = 0; api < API_COUNT; api++) {
        crew_dismiss(&rig->crew, api);
        json_decref(rig->open_requests[api]);
        json_decref(rig->devices[api]);
        g_free(rig->trouble[api]);
        g_free(rig->flags[api]);
    }
}

bool rig_has_hardware(const Rig *rig)
{
    for (ApiId api = 0; api < API_CPU; api++)
        if (rig->devices[api] && !g_str_equal(json_text_at(rig->devices[api], "kind"),
                                              device_kind_names[DEVICE_SOFTWARE]))
            return true;
    return false;
}

json_int_t rig_device_index(const Rig *rig, ApiId api)
{
    json_int_t index = 0;
    for (ApiId earlier = 0; earlier < api; earlier++)
        index += rig->devices[earlier] != NULL;
    return index;
}

Link *crew_link(const Rig *rig, Crew *crew, ApiId api, Answer *failure)
{
    if (!crew->links[api]) {
        *failure = start_worker(rig, crew, api);
        g_clear_pointer(&failure->reply, json_decref);
    }
    return crew->links[api];
}

void crew_dismiss(Crew *crew, ApiId api)
{
    g_clear_pointer(&crew->links[api], link_kill);
    crew->generations[api]++;
}

Answer crew_receive(Crew *crew, ApiId api)
{
    Answer answer = link_receive(crew->links[api]);
    // After an API error the device may be lost, and the next case must not pay for that.
    const char *status = json_text_at(json_object_get(answer.reply, "outcome"), "status");
    if (!answer.reply || g_str_equal(status, STATUS_NAMES[STATUS_ERROR]))
        crew_dismiss(crew, api);
    return answer;
}

Answer crew_ask(const Rig *rig, Crew *crew, ApiId api, json_t *request, double timeout_s)
{
    Answer failure = {0};
    Link *link = crew_link(rig, crew, api, &failure);
    if (!link) {
        json_decref(request);
        return failure;
    }
    link_send(link, request, timeout_s);
    return crew_receive(crew, api);
}

bool crew_stop(Crew *crew)
{
    bool well = true;
    for (ApiId api = 0; api < API_COUNT; api++) {
        if (crew->links[api] && !interrupted())
            well &= link_stop(g_steal_pointer(&crew->links[api]));
        crew_dismiss(crew, api);
    }
    return well;
}
