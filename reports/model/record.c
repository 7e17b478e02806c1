#include "reports/model/record.h"

#include "reports/model/text.h"

#define MAX_STORED_ELEMENTS (UINT64_C(1) << 48)

const char *const COMMAND_NAMES[] = {"run", "check", NULL};
const char *const GATE_NAMES[] = {
    "", "expected-failure", "known-flake", "unexpected-pass", "required", NULL};
static const char *const CEILING_KIND_NAMES[] = {"launch", "copy", NULL};

#define BACKEND_FIELD(type)                                                                        \
    FIELD(type, backend), FIELD_CHOICE, .required = true, .choices = backend_names

// clang-format off
const Schema TOOL_SCHEMA = SCHEMA(Tool,
    {FIELD(Tool, version), FIELD_TEXT},
    {FIELD(Tool, commit), FIELD_TEXT});

static const Schema HOST_SCHEMA = SCHEMA(Host,
    {FIELD(Host, os), FIELD_TEXT},
    {FIELD(Host, kernel), FIELD_TEXT},
    {FIELD(Host, machine), FIELD_TEXT},
    {FIELD(Host, cpu), FIELD_TEXT},
    {FIELD(Host, cores), FIELD_NUMBER},
    {FIELD(Host, memory_bytes), FIELD_NUMBER});

const Schema ORIGIN_SCHEMA = SCHEMA(Origin,
    {FIELD(Origin, tool), FIELD_STRUCT, .schema = &TOOL_SCHEMA},
    {FIELD(Origin, host), FIELD_STRUCT, .schema = &HOST_SCHEMA},
    {FIELD(Origin, environment), FIELD_PROPERTIES, .always = true});

const Schema DEVICE_SCHEMA = SCHEMA(DeviceRecord,
    {FIELD(DeviceRecord, api), FIELD_CHOICE, .choices = api_names},
    {FIELD(DeviceRecord, name), FIELD_TEXT},
    {FIELD(DeviceRecord, driver), FIELD_TEXT},
    {FIELD(DeviceRecord, uuid), FIELD_TEXT},
    {FIELD(DeviceRecord, kind), FIELD_CHOICE, .choices = device_kind_names},
    {FIELD(DeviceRecord, limits), FIELD_TEXT},
    {FIELD(DeviceRecord, log), FIELD_TEXT, .keeps_lines = true},
    {FIELD(DeviceRecord, capabilities), FIELD_PROPERTIES},
    {FIELD(DeviceRecord, index), FIELD_INDEX});

const Schema CASE_KEY_SCHEMA = SCHEMA(CaseKey,
    {FIELD(CaseKey, id), FIELD_TEXT, .required = true},
    {FIELD(CaseKey, workload), FIELD_TEXT, .required = true},
    {FIELD(CaseKey, op), FIELD_TEXT, .required = true},
    {BACKEND_FIELD(CaseKey)},
    {FIELD(CaseKey, variant), FIELD_TEXT, .required = true},
    {FIELD(CaseKey, type), FIELD_TEXT, .required = true},
    {FIELD(CaseKey, n), FIELD_COUNT, .required = true, .max = MAX_STORED_ELEMENTS},
    {FIELD(CaseKey, parameters), FIELD_PROPERTIES, .always = true},
    {FIELD(CaseKey, qualifiers), FIELD_PROPERTIES},
    {FIELD(CaseKey, series), FIELD_TEXT});

const Schema CASE_SCHEMA = SCHEMA(CaseRecord,
    {FIELD(CaseRecord, key), FIELD_INLINE, .schema = &CASE_KEY_SCHEMA},
    {FIELD(CaseRecord, device), FIELD_INDEX},
    {FIELD(CaseRecord, reproduce), FIELD_TEXT},
    {FIELD(CaseRecord, conditions), FIELD_TEXT},
    {FIELD(CaseRecord, gate), FIELD_CHOICE, .choices = GATE_NAMES},
    {FIELD(CaseRecord, outcome), FIELD_INLINE, .schema = &OUTCOME_SCHEMA},
    {FIELD(CaseRecord, preview), FIELD_TEXT},
    {FIELD(CaseRecord, expected), FIELD_TEXT},
    {FIELD(CaseRecord, difference), FIELD_TEXT},
    {FIELD(CaseRecord, sources), FIELD_TEXTS});

static const Schema CEILING_SCHEMA = SCHEMA(CeilingRecord,
    {FIELD(CeilingRecord, device), FIELD_INDEX},
    {BACKEND_FIELD(CeilingRecord)},
    {FIELD(CeilingRecord, kind), FIELD_CHOICE, .required = true, .choices = CEILING_KIND_NAMES},
    {FIELD(CeilingRecord, method), FIELD_TEXT},
    {FIELD(CeilingRecord, bytes), FIELD_NUMBER},
    {FIELD(CeilingRecord, rounds), FIELD_LIST, .schema = &ROUND_SCHEMA});

static const Schema SENTINEL_SCHEMA = SCHEMA(SentinelRecord,
    {FIELD(SentinelRecord, device), FIELD_INDEX},
    {BACKEND_FIELD(SentinelRecord)},
    {FIELD(SentinelRecord, at_seconds), FIELD_NUMBER},
    {FIELD(SentinelRecord, dispatch_ms), FIELD_NUMBERS, .single = true});

const Schema PROBE_SCHEMA = SCHEMA(ProbeRecord,
    {FIELD(ProbeRecord, device), FIELD_INDEX},
    {BACKEND_FIELD(ProbeRecord)},
    {FIELD(ProbeRecord, name), FIELD_TEXT, .required = true},
    {FIELD(ProbeRecord, question), FIELD_TEXT},
    {FIELD(ProbeRecord, answer), FIELD_TEXT});

static const Schema VARIANT_SCHEMA = SCHEMA(VariantRecord,
    {FIELD(VariantRecord, description), FIELD_TEXT});

static const Schema SHARD_SCHEMA = SCHEMA(Shard,
    {FIELD(Shard, index), FIELD_COUNT, .required = true, .max = MAX_SHARDS},
    {FIELD(Shard, count), FIELD_COUNT, .required = true, .max = MAX_SHARDS},
    {FIELD(Shard, selection), FIELD_TEXT});

const Schema ENTRIES_SCHEMA = SCHEMA(Entries,
    {FIELD(Entries, variants), FIELD_MAP, .always = true, .schema = &VARIANT_SCHEMA},
    {FIELD(Entries, shaders), FIELD_PROPERTIES, .always = true, .keeps_lines = true},
    {FIELD(Entries, sources), FIELD_MAP, .schema = &SHADER_SOURCE_SCHEMA},
    {FIELD(Entries, pieces), FIELD_PROPERTIES, .keeps_lines = true},
    {FIELD(Entries, previews), FIELD_MAP, .always = true, .schema = &PREVIEW_SCHEMA},
    {FIELD(Entries, cases), FIELD_LIST, .required = true, .schema = &CASE_SCHEMA},
    {FIELD(Entries, ceilings), FIELD_LIST, .always = true, .schema = &CEILING_SCHEMA},
    {FIELD(Entries, sentinel), FIELD_LIST, .always = true, .schema = &SENTINEL_SCHEMA},
    {FIELD(Entries, probes), FIELD_LIST, .always = true, .schema = &PROBE_SCHEMA});

const Schema RECORD_SCHEMA = SCHEMA(Record,
    {FIELD(Record, format), FIELD_NUMBER},
    {FIELD(Record, command), FIELD_CHOICE, .required = true, .choices = COMMAND_NAMES},
    {FIELD(Record, arguments), FIELD_TEXTS, .always = true},
    {FIELD(Record, started), FIELD_TEXT},
    {FIELD(Record, seconds), FIELD_NUMBER},
    {FIELD(Record, partial), FIELD_FLAG, .always = true},
    {FIELD(Record, unclean), FIELD_FLAG},
    {FIELD(Record, shards), FIELD_LIST, .schema = &SHARD_SCHEMA},
    {FIELD(Record, origin), FIELD_INLINE, .schema = &ORIGIN_SCHEMA},
    {FIELD(Record, notes), FIELD_TEXTS, .always = true},
    {FIELD(Record, devices), FIELD_LIST, .always = true, .schema = &DEVICE_SCHEMA},
    {FIELD(Record, paired), FIELD_OPTIONAL_FLAG},
    {FIELD(Record, entries), FIELD_INLINE, .schema = &ENTRIES_SCHEMA});
// clang-format on

Optional record_device_index(const Record *record, ApiId api)
{
    for (unsigned i = 0; i < record->devices->len; i++)
        if (((const DeviceRecord *)record->devices->pdata[i])->api == api)
            return (Optional){.is_set = true, .value = i};
    return (Optional){0};
}

bool case_key_parse(const char *id, Arena *arena, CaseKey *key)
{
    enum { WORKLOAD, OP, BACKEND, VARIANT, TYPE, SIZE, QUALIFIERS };
    g_auto(GStrv) parts = g_strsplit(id, "/", -1);
    guint64 n = 0;
    unsigned backend = 0;
    if (g_strv_length(parts) < QUALIFIERS || g_strv_contains((const char *const *)parts, "") ||
        !g_ascii_string_to_unsigned(parts[SIZE], 10, 1, MAX_STORED_ELEMENTS, &n, NULL) ||
        !name_find(backend_names, parts[BACKEND], &backend))
        return false;
    *key = (CaseKey){
        .id = arena_line(arena, id),
        .workload = arena_line(arena, parts[WORKLOAD]),
        .op = arena_line(arena, parts[OP]),
        .backend = backend,
        .variant = arena_line(arena, parts[VARIANT]),
        .type = arena_line(arena, parts[TYPE]),
        .n = n,
        .qualifiers = arena_list(arena),
    };
    for (char **part = parts + QUALIFIERS; *part; part++) {
        g_auto(GStrv) halves = g_strsplit(*part, "=", 2);
        properties_add(key->qualifiers, arena,
                       (Property){.name = arena_line(arena, halves[0]),
                                  .text = arena_line(arena, halves[1] ? halves[1] : "")});
    }
    return true;
}
