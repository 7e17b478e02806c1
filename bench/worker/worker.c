#include "bench/worker/worker.h"

#include "bench/errors.h"
#include "bench/execute/claims.h"
#include "bench/execute/executor.h"
#include "bench/execute/probing.h"
#include "bench/export/export_case.h"
#include "bench/system/cpu_version.h"
#include "bench/system/host.h"
#include "bench/system/memory.h"
#include "bench/system/pinning.h"
#include "bench/system/streams.h"
#include "bench/worker/protocol.h"
#include "reports/json/json.h"

// A case between its beginning and its end.
typedef struct {
    OpenCase *open;
    Arena *arena; // of the request that began it
    bool is_last;
} HeldCase;

typedef struct {
    ApiId api;
    Executor executor;
    GHashTable *held; // HeldCase by handle
    KernelFiles *kernel;

    // The exchange in hand.
    Request request;
    Reply reply;
    Arena *request_arena, *reply_arena;
} Worker;

static void held_case_free(void *data)
{
    HeldCase *held = data;
    bool is_large = case_bytes(&held->open->run->c) > LARGE_BYTES;
    open_case_free(held->open);
    arena_free(held->arena);
    if (is_large && held->is_last)
        dataset_forget();
    if (is_large)
        memory_trim();
    g_free(held);
}

static const char *text_or_null(const char *text)
{
    return *text ? text : NULL;
}

static DeviceRecord *describe_device(const DeviceInfo *info, ApiId api, Arena *arena)
{
    DeviceRecord device = {
        .api = api,
        .name = arena_line(arena, info->name),
        .driver = arena_line(arena, info->driver),
        .uuid = arena_line(arena, info->uuid),
        .kind = info->kind,
        .capabilities = arena_list(arena),
        .index = {.is_set = true, .value = info->index},
    };
    return arena_copy(arena, &device, sizeof device);
}

static bool identify(Worker *worker, G_GNUC_UNUSED GError **error)
{
    worker->reply.origin = host_origin(worker->reply_arena);
    return true;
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

static const Api *requested_api(const DeviceRequest *request, GError **error)
{
    set_shader_cache(text_or_null(request->shader_cache));
    if (!api_get(request->api))
        usage_error(error, "%s", api_remedy(request->api));
    return api_get(request->api);
}

static bool enumerate(Worker *worker, GError **error)
{
    const DeviceRequest *request = &worker->request.device;
    const Api *api = requested_api(request, error);
    if (!api)
        return false;
    g_autoptr(GArray) devices = g_array_new(false, false, sizeof(DeviceInfo));
    api->enumerate(devices);
    for (unsigned i = 0; i < devices->len; i++)
        g_ptr_array_add(worker->reply.devices,
                        describe_device(&g_array_index(devices, DeviceInfo, i), request->api,
                                        worker->reply_arena));
    return true;
}

static bool open_device(Worker *worker, GError **error)
{
    if (worker->executor.device)
        return usage_error(error, "a worker opens one device");
    const DeviceRequest *request = &worker->request.device;
    g_auto(GStrv) disabled = g_strsplit(request->disable, ",", -1);
    DeviceOptions options = {
        .index = request->index.value,
        .minimum_limits = request->minimum_limits,
        .disabled = (const char *const *)disabled,
        .validate = request->validate,
    };
    const Api *api = requested_api(request, error);
    const Device *device = worker->executor.device = api ? api->open(&options, error) : NULL;
    if (!device)
        return false;

    worker->api = request->api;
    if (request->evicted_bytes > 0)
        executor_add_evictor(&worker->executor, request->api, request->evicted_bytes);
    worker->reply.device = describe_device(&device->info, request->api, worker->reply_arena);
    for (unsigned i = 0; i < device->capabilities->len; i++) {
        Symbol entry = g_array_index(device->capabilities, Symbol, i);
        properties_add_number(worker->reply.device->capabilities, worker->reply_arena, entry.name,
                              entry.value);
    }
    if (clock_is_coarse(worker->executor.clock))
        properties_add_number(worker->reply.device->capabilities, worker->reply_arena,
                              "clock_step_ms", worker->executor.clock.step_ms);
    return true;
}

static bool serves(const Worker *worker, BackendId backend, GError **error)
{
    return (worker->executor.device && backend_api(backend) == worker->api) ||
           usage_error(error, "this worker has no device for %s", backend_names[backend]);
}

static bool probe(Worker *worker, GError **error)
{
    if (!serves(worker, worker->request.backend, error))
        return false;
    bool are_claims = worker->request.kind == REQUEST_CLAIMS;
    worker->reply.probes = (are_claims ? try_claims : probe_backend)(
        worker->executor.device, worker->request.backend, worker->reply_arena);
    return true;
}

// A command has one kernel, so the first that is sent serves every case.
static bool add_kernel(Worker *worker, const CaseMessage *message, Case *c, GError **error)
{
    if (!worker->kernel) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        for (unsigned i = 0; i < message->kernel->len; i++)
            g_strv_builder_add(builder, message->kernel->pdata[i]);
        g_auto(GStrv) list = g_strv_builder_end(builder);
        worker->kernel = kernel_files_load(list, error);
    }
    if (!worker->kernel)
        return false;
    if (worker->kernel->hash != c->file_hash)
        return usage_error(error, "the kernel or its input changed during the run");
    case_set_kernel(c, worker->kernel);
    return cpu_version_load(worker->kernel, message->library, error);
}

static OpenCase *find_case(const Worker *worker, GError **error)
{
    const HeldCase *held = g_hash_table_lookup(worker->held, worker->request.handle);
    if (!held)
        usage_error(error, "no case has begun with that handle");
    return held ? held->open : NULL;
}

static bool end(Worker *worker, GError **error)
{
    OpenCase *open = find_case(worker, error);
    if (open)
        worker->reply.outcome = open_case_finish(open, worker->reply_arena);
    return open != NULL;
}

static bool requested_case(Worker *worker, Case *c, GError **error)
{
    const CaseMessage *message = worker->request.c;
    if (!message)
        usage_error(error, "the request has no case");
    return message && case_from_message(message, c, error) && serves(worker, c->backend, error) &&
           (!c->op->takes_kernel || add_kernel(worker, message, c, error));
}

static bool export(Worker *worker, GError **error)
{
    const Request *request = &worker->request;
    Case c;
    if (!requested_case(worker, &c, error))
        return false;
    ExportOptions options = {
        .target = request->target, .folder = request->dump, .tuning = request->tuning};
    worker->reply.outcome = export_case(&worker->executor, c, options, worker->reply_arena);
    return true;
}

static bool begin(Worker *worker, GError **error)
{
    const Request *request = &worker->request;
    Case c;
    if (!requested_case(worker, &c, error))
        return false;

    CaseOptions options = {
        .tuning = request->tuning,
        .timing = request->timing,
        .limit_ms = request->limit_ms,
        .dump = text_or_null(request->dump),
        .keep = text_or_null(request->keep),
    };
    HeldCase *held = g_new(HeldCase, 1);
    *held = (HeldCase){executor_begin(&worker->executor, &c, options),
                       g_steal_pointer(&worker->request_arena), request->is_last};
    g_hash_table_replace(worker->held, g_strdup(request->handle), held);
    if (!held->open->sampling)
        return end(worker, error);
    worker->reply.ms = one_number(held->open->run->first_ms, worker->reply_arena);
    worker->reply.held_bytes = (double)open_case_bytes(held->open);
    return true;
}

static bool sample(Worker *worker, GError **error)
{
    const OpenCase *open = find_case(worker, error);
    worker->reply.more = open && sampling_turn(open->sampling);
    return open != NULL;
}

static bool repeat(Worker *worker, GError **error)
{
    const OpenCase *open = find_case(worker, error);
    if (open)
        worker->reply.ms = sampling_repeat(open->sampling, worker->request.phase,
                                           worker->request.turn_ms, worker->reply_arena);
    return open != NULL;
}

static bool handle(Worker *worker, const char *line, GError **error)
{
    static bool (*const handlers[])(Worker *, GError **) = {
        [REQUEST_IDENTIFY] = identify, [REQUEST_ENUMERATE] = enumerate,
        [REQUEST_OPEN] = open_device,  [REQUEST_PROBE] = probe,
        [REQUEST_BEGIN] = begin,       [REQUEST_SAMPLE] = sample,
        [REQUEST_REPEAT] = repeat,     [REQUEST_END] = end,
        [REQUEST_CLAIMS] = probe,      [REQUEST_EXPORT] = export,
    };
    Request *request = &worker->request;
    bool is_read =
        json_decode(&REQUEST_SCHEMA, line, strlen(line), worker->request_arena, request, error);
    if (request->protocol != WORKER_PROTOCOL) {
        g_clear_error(error);
        return usage_error(error, "this worker speaks protocol %d", WORKER_PROTOCOL);
    }
    pin_to_core(request->core.is_set ? (int)request->core.value : -1);
    return is_read && handlers[request->kind](worker, error);
}

// The caller frees the reply.
static char *answer(void *data, const char *line)
{
    Worker *worker = data;
    g_autoptr(GError) error = NULL;
    worker->request_arena = arena_new();
    worker->reply_arena = arena_new();
    schema_init(&REPLY_SCHEMA, &worker->reply, worker->reply_arena);
    if (!handle(worker, line, &error))
        worker->reply.error = error->message;
    char *text = json_encode(&REPLY_SCHEMA, &worker->reply);

    // An outcome points into its case, which can go only now.
    if (worker->reply.outcome)
        g_hash_table_remove(worker->held, worker->request.handle);
    g_clear_pointer(&worker->request_arena, arena_free);
    g_clear_pointer(&worker->reply_arena, arena_free);
    const Device *device = worker->executor.device;
    if (device && device->api->rest)
        device->api->rest();
    return text;
}

int worker_main(void)
{
    Worker worker = {
        .executor = {.available_bytes = memory_available_bytes, .clock = host_clock()},
        .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, held_case_free),
    };
    bool served = serve_parent(answer, &worker);
    g_hash_table_unref(worker.held);
    executor_clear(&worker.executor);
    kernel_files_free(worker.kernel);
    device_close(worker.executor.device);
    return served ? EXIT_OK : EXIT_FAILED;
}
