// results.json as typed data. docs/results.md says what each field holds.
#pragma once

#include "backends/backend_table.h"
#include "reports/model/outcome.h"

enum { RESULTS_FORMAT = 1, MAX_SHARDS = 10000 };
#define RESULTS_FILE "results.json"

typedef enum { COMMAND_RUN, COMMAND_CHECK } Command;

typedef enum {
    GATE_BY_STATUS,
    GATE_EXPECTED_FAILURE,
    GATE_KNOWN_FLAKE,
    GATE_UNEXPECTED_PASS,
    GATE_REQUIRED,
    GATE_COUNT,
} Gate;

// Each ends with NULL.
extern const char *const COMMAND_NAMES[], *const GATE_NAMES[];

typedef struct {
    const char *version, *commit;
} Tool;

// In a browser `os` is such as "Firefox 140 on Android", and `kernel` is the user agent string.
#define BROWSER_MACHINE "wasm32"
typedef struct {
    const char *os, *kernel, *machine, *cpu;
    double cores, memory_bytes;
} Host;

// Which build ran, and where.
typedef struct {
    Tool tool;
    Host host;
    Properties *environment;
} Origin;

typedef struct {
    ApiId api;
    const char *name, *driver, *uuid;
    DeviceKind kind;
    const char *limits;
    const char *log; // what the driver printed while it opened
    Properties *capabilities;
    Optional index; // among its API's devices, while they are listed
} DeviceRecord;

// Which case it is.
typedef struct {
    const char *id, *series, *workload, *op, *variant, *type;
    BackendId backend;
    uint64_t n;
    Properties *parameters;
    Properties *qualifiers; // the parts of the id after the size
} CaseKey;

typedef struct {
    CaseKey key;
    Optional device;
    const char *reproduce, *conditions;
    Gate gate;
    Outcome outcome;
    const char *preview, *expected, *difference; // keys of previews
    GPtrArray *sources;                          // keys of sources
} CaseRecord;

typedef enum { CEILING_LAUNCH, CEILING_COPY } CeilingKind;

typedef struct {
    Optional device;
    BackendId backend;
    CeilingKind kind;
    const char *method;
    double bytes;
    GPtrArray *rounds; // of Round
} CeilingRecord;

typedef struct {
    Optional device;
    BackendId backend;
    double at_seconds;
    Numbers dispatch_ms;
} SentinelRecord;

typedef struct {
    Optional device;
    BackendId backend;
    const char *name, *question, *answer;
} ProbeRecord;

typedef struct {
    const char *key, *description;
} VariantRecord;

// One part of a run that was split.
typedef struct {
    uint64_t index, count; // the index counts from 1
    const char *selection; // a hash of what was split, and how
} Shard;

// The part of a record that grows as a run goes on. Each list holds the type of its name.
typedef struct {
    GPtrArray *cases, *ceilings, *sentinel, *probes, *variants, *previews, *sources;
    Properties *shaders, *pieces;
} Entries;

typedef struct {
    double format;
    Command command;
    GPtrArray *arguments, *notes; // of text
    const char *started;
    double seconds;
    bool partial, unclean;
    GPtrArray *shards;
    Origin origin;
    GPtrArray *devices;
    Optional paired;
    Entries entries;
} Record;

extern const Schema TOOL_SCHEMA, ORIGIN_SCHEMA, DEVICE_SCHEMA, CASE_KEY_SCHEMA, CASE_SCHEMA,
    PROBE_SCHEMA, ENTRIES_SCHEMA, RECORD_SCHEMA;

// Where in `devices` that API's is; not set if it has none.
Optional record_device_index(const Record *record, ApiId api);

// Fills in a key from its id alone, for ids that users or old records give. Fails, leaving the
// fields as they were, if it is no id.
bool case_key_parse(const char *id, Arena *arena, CaseKey *key);
