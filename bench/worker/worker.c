#include "bench/worker/worker.h"

#include "bench/errors.h"
#include "bench/execute/case_outcome.h"
#include "bench/execute/dump.h"
#include "bench/execute/frames.h"
#include "bench/execute/probing.h"
#include "bench/execute/sampling.h"
#include "bench/execute/time_estimate.h"
#include "bench/record/results_writer.h"
#include "bench/system/pinning.h"

#include <stdio.h>
#include <unistd.h>

// Twice this passes through the caches, which is more than any GPU's last level holds.
enum { EVICTED_WORDS = 1 << 24 };

// A case between `begin` and `end`.
typedef struct {
    CaseRun *run;
    Sampling *sampling;
    const char *dump, *keep; // a folder for everything, and a file for the bare output
    bool cold;
} Open;

typedef struct {
    ApiId api;
    Device *device;
    GHashTable *open; // Open by handle
    bool timer_tried[BACKEND_COUNT], timer_honest[BACKEND_COUNT];
    CaseRun *evictor;
} Worker;

static void open_free(void *data)
{
    Open *open = data;
    sampling_free(open->sampling);
    case_run_free(open->run);
    g_free(open);
}

static double number_at(const json_t *request, const char *key)
{
    return json_number_value(json_object_get(request, key));
}

static json_t *describe_device(const DeviceInfo *info, ApiId api)
{
    return json_pack("{ss so so ss* ss si}", "api", api_names[api], "name", json_text(info->name),
                     "driver", json_text(info->driver), "uuid", *info->uuid ? info->uuid : NULL,
                     "kind", device_kind_names[info->kind], "index", info->index);
}

static json_t *identify(G_GNUC_UNUSED Worker *worker, G_GNUC_UNUSED const json_t *request,
                        G_GNUC_UNUSED GError **error)
{
    return record_origin();
}

// Compile times are honest only with no cache's help, so there is none unless `folder` names one.
static void set_shader_cache(const char *folder)
{
    g_setenv("MESA_SHADER_CACHE_DISABLE", folder ? "false" : "true", true);
    g_setenv("__GL_SHADER_DISK_CACHE", folder ? "1" : "0", true);
    if (folder) {
        g_setenv("MESA_SHADER_CACHE_DIR", folder, true);
        g_setenv("__GL_SHADER_DISK_CACHE_PATH", folder, true);
    }
}

static const Api *requested_api(Worker *worker, const json_t *request, GError **error)
{
    set_shader_cache(json_path_value(json_object_get(request, "shader_cache")));
    worker->api = 0;
    while (worker->api < API_CPU &&
           !g_str_equal(api_names[worker->api], json_text_at(request, "api")))
        worker->api++;
    if (!api_get(worker->api))
        usage_error(error, "%s", api_remedy(worker->api));
    return api_get(worker->api);
}

static json_t *enumerate(Worker *worker, const json_t *request, GError **error)
{
    const Api *api = requested_api(worker, request, error);
    if (!api)
        return NULL;
    g_autoptr(GArray) devices = g_array_new(false, false, sizeof(DeviceInfo));
    api->enumerate(devices);
    json_t *list = json_array();
    for (unsigned i = 0; i < devices->len; i++)
        json_array_append_new(list,
                              describe_device(&g_array_index(devices, DeviceInfo, i), worker->api));
    return json_pack("{so}", "devices", list);
}

static json_t *open_device(Worker *worker, const json_t *request, GError **error)
{
    g_auto(GStrv) disabled = g_strsplit(json_text_at(request, "disable"), ",", -1);
    DeviceOptions options = {
        .index = (unsigned)number_at(request, "index"),
        .minimum_limits = json_is_true(json_object_get(request, "minimum_limits")),
        .disabled = (const char *const *)disabled,
        .validate = json_is_true(json_object_get(request, "validate")),
    };
    if (worker->device) {
        usage_error(error, "a worker opens one device");
        return NULL;
    }
    const Api *api = requested_api(worker, request, error);
    worker->device = api ? api->open(&options, error) : NULL;
    if (!worker->device)
        return NULL;

    json_t *capabilities = json_object();
    for (unsigned i = 0; i < worker->device->capabilities->len; i++) {
        Symbol entry = g_array_index(worker->device->capabilities, Symbol, i);
        json_object_set_new(capabilities, entry.name, json_integer(entry.value));
    }
    json_t *device = describe_device(&worker->device->info, worker->api);
    json_object_set_new(device, "capabilities", capabilities);
    return json_pack("{so}", "device", device);
}

static bool serves(const Worker *worker, BackendId backend, GError **error)
{
    return (worker->device && backend_api(backend) == worker->api) ||
           usage_error(error, "this worker has no device for %s", backend_names[backend]);
}

static json_t *probe(Worker *worker, const json_t *request, GError **error)
{
    BackendId backend = 0;
    if (!parse_name("backend", json_text_at(request, "backend"), backend_names, &backend, error) ||
        !serves(worker, backend, error))
        return NULL;
    return json_pack("{so}", "probes", probe_backend(worker->device, backend));
}

// A large copy. NULL if the device has no room for it, and then the cache stays warm.
static Job *evictor(Worker *worker, BackendId backend)
{
    if (!worker->evictor) {
        Case copy = {&map_copy_op,
                     worker->api == API_GLES ? BACKEND_FEEDBACK : backend,
                     "api",
                     {MAP_COPY, TYPE_U32, EVICTED_WORDS}};
        CaseRun *run = worker->evictor = case_run_new(worker->device, &copy, NULL);
        run->job = worker->device->api->prepare(worker->device, &run->caps, run->plan, NULL);
        // Untouched host pages are all one page of zeros, and would evict nothing.
        g_autofree uint32_t *words = g_new0(uint32_t, EVICTED_WORDS);
        if (run->job)
            worker->device->api->upload(run->job, (const uint32_t *[]){words}, NULL);
    }
    return worker->evictor->job;
}

static void start_sampling(Worker *worker, Open *open, const json_t *timing)
{
    BackendId backend = open->run->c.backend;
    SamplingRules rules = {number_at(timing, "budget_ms"), number_at(timing, "patience_ms"),
                           json_is_true(json_object_get(timing, "dispatch_only"))};
    if (!rules.dispatch_only && !worker->timer_tried[backend]) {
        worker->timer_tried[backend] = true;
        worker->timer_honest[backend] = probe_timer(worker->device, backend).honest;
    }
    rules.use_timer = worker->timer_honest[backend];
    if (json_is_true(json_object_get(timing, "cold")))
        rules.evictor = evictor(worker, backend);
    open->cold = rules.evictor != NULL;
    open->sampling = sampling_new(open->run, rules);
}

// Changes with any shader's text, macros or constants, and with the order or extent of the steps.
static json_t *plan_hash(const Plan *plan)
{
    g_autoptr(GString) steps = g_string_new(NULL);
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Step *step = plan_step_at(plan, i);
        g_string_append_printf(steps, "\n%s %zu", step_kind_name(step->kind), step->extent);
        if (step->shader)
            g_string_append_printf(steps, " %x %x", g_str_hash(step->macros),
                                   g_str_hash(step->body));
        for (const Symbol *constant = step->constants; constant->name; constant++)
            g_string_append_printf(steps, " %u", constant->value);
    }
    return json_sprintf("%08x", g_str_hash(steps->str));
}

static json_t *finish(const Open *open, GError **error)
{
    CaseRun *run = open->run;
    g_autoptr(json_t) round = NULL;
    if (open->sampling && run->status == STATUS_PASS) {
        time_estimate_learn(run, sampling_last_turn_ms(open->sampling));
        round = sampling_finish(open->sampling);
    }
    g_autoptr(json_t) frames =
        round && run->c.fps && run->status == STATUS_PASS ? frames_run(run) : NULL;
    case_run_check_last(run);
    if (open->keep && run->status == STATUS_PASS &&
        !g_file_set_contents(open->keep, (const char *)run->output,
                             (gssize)(run->plan->output_words * sizeof *run->output), error))
        return NULL;
    if (open->dump && run->checked && !dump_output(run, open->dump, error))
        return NULL;

    json_t *outcome = case_outcome(run);
    if (round && run->status == STATUS_PASS)
        json_object_update_new(outcome,
                               json_pack("{so ss s[O]}", "plan_hash", plan_hash(run->plan), "cache",
                                         open->cold ? "cold" : "warm", "rounds", round));
    if (run->status == STATUS_PASS)
        json_object_set(outcome, "frames", frames);
    return json_pack("{so}", "outcome", outcome);
}

// Runs a case up to its first check. Unless it is then to be timed, the outcome follows at once.
static json_t *begin(Worker *worker, const json_t *request, GError **error)
{
    Case c;
    if (!case_from_json(json_object_get(request, "case"), &c, error) ||
        !serves(worker, c.backend, error))
        return NULL;

    const json_t *timing = json_object_get(request, "timing");
    const char *handle = json_text_at(request, "handle");
    Open *open = g_new0(Open, 1);
    g_hash_table_replace(worker->open, g_strdup(handle), open);
    open->dump = json_path_value(json_object_get(request, "dump"));
    open->keep = json_path_value(json_object_get(request, "keep"));
    CaseRun *run = open->run = case_run_new(worker->device, &c, json_object_get(request, "tuning"));
    if (number_at(request, "limit_ms") > 0)
        time_estimate_check(run, number_at(request, "limit_ms"));

    bool planned = run->status == STATUS_PASS;
    case_run_prepare(run);
    json_t *reply = NULL;
    if (!open->dump || !planned || dump_plan(run, open->dump, error)) {
        if (case_run_check_first(run) && timing) {
            start_sampling(worker, open, timing);
            size_t held = plan_bytes(run->plan) + case_bytes(&c);
            return json_pack("{sI}", "held_bytes", (json_int_t)held);
        }
        reply = finish(open, error);
    }
    g_hash_table_remove(worker->open, handle);
    return reply;
}

static Open *find_open(const Worker *worker, const json_t *request, GError **error)
{
    Open *open = g_hash_table_lookup(worker->open, json_text_at(request, "handle"));
    if (!open)
        usage_error(error, "no case has begun with that handle");
    return open;
}

static json_t *sample(Worker *worker, const json_t *request, GError **error)
{
    const Open *open = find_open(worker, request, error);
    if (!open)
        return NULL;
    bool more = sampling_turn(open->sampling);
    return json_pack("{sb so*}", "more", more, "dispatch_ms",
                     json_real(sampling_last_turn_ms(open->sampling)));
}

static json_t *repeat(Worker *worker, const json_t *request, GError **error)
{
    static const char *const phases[] = {"dispatch", "upload", "readback", NULL};
    Repeated phase = 0;
    const Open *open = find_open(worker, request, error);
    if (!open || !parse_name("phase", json_text_at(request, "phase"), phases, &phase, error))
        return NULL;
    return json_pack("{so}", "ms",
                     sampling_repeat(open->sampling, phase, number_at(request, "turn_ms")));
}

static json_t *end(Worker *worker, const json_t *request, GError **error)
{
    const Open *open = find_open(worker, request, error);
    json_t *reply = open ? finish(open, error) : NULL;
    g_hash_table_remove(worker->open, json_text_at(request, "handle"));
    return reply;
}

static json_t *answer(Worker *worker, const json_t *request, GError **error)
{
    static const char *const verbs[] = {"identify", "enumerate", "open", "probe", "begin",
                                        "sample",   "repeat",    "end",  NULL};
    static json_t *(*const handlers[])(Worker *, const json_t *, GError **) = {
        identify, enumerate, open_device, probe, begin, sample, repeat, end};

    pin_to_core(json_object_get(request, "core") ? (int)number_at(request, "core") : -1);
    unsigned verb = 0;
    if (number_at(request, "protocol") != WORKER_PROTOCOL)
        usage_error(error, "this worker speaks protocol %d", WORKER_PROTOCOL);
    else if (parse_name("request", json_text_at(request, "do"), verbs, &verb, error))
        return handlers[verb](worker, request, error);
    return NULL;
}

int worker_main(void)
{
    // Drivers print to standard output, so the replies get a descriptor of their own.
    FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
    if (!replies || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return EXIT_FAILED;

    Worker worker = {.open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, open_free)};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) request = json_loads(line, 0, NULL);
        g_autoptr(json_t) reply = answer(&worker, request, &error);
        if (!reply)
            reply = json_pack("{so}", "error", json_text(error->message));
        if (worker.device && worker.device->api->rest)
            worker.device->api->rest();
        g_autofree char *text = json_dumps(reply, JSON_COMPACT);
        if (fprintf(replies, "%s\n", text) < 0 || fflush(replies) != 0)
            break;
    }
    free(line);
    g_hash_table_unref(worker.open);
    case_run_free(worker.evictor);
    dataset_forget();
    time_estimate_forget();
    device_close(worker.device);
    return fclose(replies) == 0 ? EXIT_OK : EXIT_FAILED;
}
