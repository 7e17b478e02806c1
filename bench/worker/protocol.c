#include "bench/worker/protocol.h"

#include "backends/glsl/intern.h"

static const char *const REQUEST_NAMES[] = {"identify", "enumerate", "open",   "probe",
                                            "begin",    "sample",    "repeat", "end",
                                            "claims",   "export",    NULL};

// clang-format off
static const Schema DEVICE_REQUEST_SCHEMA = SCHEMA(DeviceRequest,
    {FIELD(DeviceRequest, api), FIELD_CHOICE, .choices = api_names},
    {FIELD(DeviceRequest, index), FIELD_INDEX},
    {FIELD(DeviceRequest, minimum_limits), FIELD_FLAG},
    {FIELD(DeviceRequest, validate), FIELD_FLAG},
    {FIELD(DeviceRequest, disable), FIELD_TEXT},
    {FIELD(DeviceRequest, evicted_bytes), FIELD_NUMBER},
    {FIELD(DeviceRequest, shader_cache), FIELD_TEXT, .is_path = true});

static const Schema CASE_MESSAGE_SCHEMA = SCHEMA(CaseMessage,
    {FIELD(CaseMessage, key), FIELD_INLINE, .schema = &CASE_KEY_SCHEMA},
    {FIELD(CaseMessage, file_hash), FIELD_TEXT},
    {FIELD(CaseMessage, kernel), FIELD_TEXTS, .is_path = true},
    {FIELD(CaseMessage, library), FIELD_TEXT, .is_path = true});

static const Schema TIMING_SCHEMA = SCHEMA(TimingRules,
    {FIELD(TimingRules, budget_ms), FIELD_NUMBER},
    {FIELD(TimingRules, patience_ms), FIELD_NUMBER},
    {FIELD(TimingRules, dispatch_only), FIELD_FLAG},
    {FIELD(TimingRules, is_repeat), FIELD_FLAG},
    {FIELD(TimingRules, cold), FIELD_FLAG});

const Schema REQUEST_SCHEMA = SCHEMA(Request,
    {FIELD(Request, protocol), FIELD_NUMBER},
    {"do", offsetof(Request, kind), FIELD_CHOICE, .required = true, .choices = REQUEST_NAMES},
    {FIELD(Request, core), FIELD_INDEX},
    {FIELD(Request, device), FIELD_INLINE, .schema = &DEVICE_REQUEST_SCHEMA},
    {FIELD(Request, backend), FIELD_CHOICE, .choices = backend_names},
    {FIELD(Request, handle), FIELD_TEXT},
    {"case", offsetof(Request, c), FIELD_POINTER, .schema = &CASE_MESSAGE_SCHEMA},
    {FIELD(Request, tuning), FIELD_POINTER, .schema = &TUNING_ENTRY_SCHEMA},
    {FIELD(Request, timing), FIELD_POINTER, .schema = &TIMING_SCHEMA},
    {FIELD(Request, limit_ms), FIELD_NUMBER},
    {FIELD(Request, dump), FIELD_TEXT, .is_path = true},
    {FIELD(Request, keep), FIELD_TEXT, .is_path = true},
    {FIELD(Request, target), FIELD_CHOICE, .choices = export_target_names},
    {FIELD(Request, is_last), FIELD_FLAG},
    {FIELD(Request, phase), FIELD_CHOICE, .choices = PHASE_NAMES},
    {FIELD(Request, turn_ms), FIELD_NUMBER});

static const Schema SENT_OUTCOME_SCHEMA = SCHEMA(Outcome,
    {"", 0, FIELD_INLINE, .schema = &OUTCOME_SCHEMA},
    {FIELD(Outcome, preview), FIELD_POINTER, .schema = &PREVIEW_SCHEMA},
    {FIELD(Outcome, expected), FIELD_POINTER, .schema = &PREVIEW_SCHEMA},
    {FIELD(Outcome, sources), FIELD_LIST, .schema = &SHADER_SOURCE_SCHEMA});

const Schema REPLY_SCHEMA = SCHEMA(Reply,
    {FIELD(Reply, error), FIELD_TEXT},
    {FIELD(Reply, origin), FIELD_INLINE, .schema = &ORIGIN_SCHEMA},
    {FIELD(Reply, devices), FIELD_LIST, .schema = &DEVICE_SCHEMA},
    {FIELD(Reply, device), FIELD_POINTER, .schema = &DEVICE_SCHEMA},
    {FIELD(Reply, probes), FIELD_LIST, .schema = &PROBE_SCHEMA},
    {FIELD(Reply, held_bytes), FIELD_NUMBER},
    {FIELD(Reply, more), FIELD_FLAG},
    {FIELD(Reply, ms), FIELD_NUMBERS},
    {FIELD(Reply, outcome), FIELD_POINTER, .schema = &SENT_OUTCOME_SCHEMA});
// clang-format on

Request begin_request(const Case *c, Arena *arena)
{
    CaseMessage message = {
        .key = case_key(c, arena), .file_hash = c->file_hash, .kernel = arena_list(arena)};
    for (GStrv word = c->kernel ? c->kernel->words : NULL; word && *word; word++)
        g_ptr_array_add(message.kernel, *word);
    message.library = c->kernel ? c->kernel->library : NULL;

    // A path may hold any bytes.
    Properties *parameters = message.key.parameters;
    GPtrArray *files = properties_find(parameters, "files")->texts;
    for (unsigned i = 0; files && i < files->len; i++)
        files->pdata[i] = arena_take(arena, g_uri_escape_string(files->pdata[i], "/", false));
    if (c->is_fitted)
        properties_add_number(parameters, arena, "fitted", 1);
    const double range[] = {c->problem.lo, c->problem.hi};
    properties_add(
        parameters, arena,
        (Property){.name = "device_range", .numbers = {arena_copy(arena, range, sizeof range), 2}});
    return (Request){.kind = REQUEST_BEGIN, .c = arena_copy(arena, &message, sizeof message)};
}

bool case_from_message(const CaseMessage *message, Case *c, GError **error)
{
    if (!case_from_key(&message->key, c, error))
        return false;
    const Properties *parameters = message->key.parameters;
    const GPtrArray *files = properties_find(parameters, "files")->texts;
    for (unsigned i = 0; files && i < MIN(files->len, MAX_INPUTS); i++) {
        g_autofree char *path = g_uri_unescape_string(files->pdata[i], NULL);
        c->files[i] = intern(path);
    }
    c->file_hash = *message->file_hash ? intern(message->file_hash) : NULL;
    c->is_fitted = properties_number(parameters, "fitted", 0) == 1;
    Numbers range = properties_find(parameters, "device_range")->numbers;
    if (range.count == 2) {
        c->problem.lo = range.values[0];
        c->problem.hi = range.values[1];
    }
    return true;
}
