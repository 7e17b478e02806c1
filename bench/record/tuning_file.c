#include "bench/record/tuning_file.h"

#include "bench/errors.h"
#include "bench/input/text_file.h"
#include "bench/system/host.h"
#include "bench/system/output_folder.h"
#include "reports/json/json.h"

enum { TUNING_FORMAT = 1, GAIN_DIGITS = 4 };

typedef struct {
    const char *api_name;
    DeviceRecord device;
} TunedDevice;

// clang-format off
static const Schema TUNED_DEVICE_SCHEMA = SCHEMA(TunedDevice,
    {FIELD(TunedDevice, device), FIELD_INLINE, .schema = &DEVICE_SCHEMA});

static const Schema TUNING_FILE_SCHEMA = SCHEMA(TuningFile,
    {FIELD(TuningFile, format), FIELD_NUMBER},
    {FIELD(TuningFile, tool), FIELD_STRUCT, .schema = &TOOL_SCHEMA},
    {FIELD(TuningFile, devices), FIELD_MAP, .schema = &TUNED_DEVICE_SCHEMA},
    {FIELD(TuningFile, cells), FIELD_MAP, .required = true, .schema = &TUNING_ENTRY_SCHEMA});
// clang-format on

static bool check_entry(const TuningEntry *entry, GError **error)
{
    g_auto(GStrv) names = g_strsplit(entry->cell, "/", 2);
    const Op *op = names[0] && names[1] ? op_find(names[0], NULL) : NULL;
    BackendId backend = 0;
    Choice choice;
    if (!op)
        return usage_error(error, "a cell is named workload/backend");
    return parse_name("backend", names[1], backend_names, &backend, error) &&
           tuning_entry_read(entry, op, backend, &choice, error);
}

// `cause` is NULL if the file was decoded whole.
static bool check_file(const TuningFile *file, const char *path, const GError *cause,
                       GError **error)
{
    if (file->format > TUNING_FORMAT)
        return usage_error(error, "%s has the newer format %g; upgrade gpgpu-bench, or tune again",
                           path, file->format);
    if (cause && cause->code != JSON_ERROR_FIELD)
        return usage_error(error, "%s is not JSON (%s)", path, cause->message);
    if (file->format != TUNING_FORMAT)
        return usage_error(error, "%s is not a tuning file; `gpgpu-bench tune` writes one", path);
    if (cause)
        return usage_error(error, "%s is not a tuning file as `gpgpu-bench tune` writes one: %s",
                           path, cause->message);
    for (unsigned i = 0; i < file->cells->len; i++) {
        const TuningEntry *entry = file->cells->pdata[i];
        if (!check_entry(entry, error)) {
            g_prefix_error(error, "%s: %s: ", path, entry->cell);
            return false;
        }
    }
    return true;
}

TuningFile *tuning_file_load(const char *path, Arena *arena, GError **error)
{
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    TuningFile *file = arena_alloc(arena, 1, sizeof *file);
    g_autoptr(GError) cause = NULL;
    json_decode(&TUNING_FILE_SCHEMA, text, strlen(text), arena, file, &cause);
    return check_file(file, path, cause, error) ? file : NULL;
}

bool tuning_file_save(const char *path, DeviceRecord *const *devices, GPtrArray *cells,
                      GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    TuningFile file = {.format = TUNING_FORMAT,
                       .tool = host_origin(arena).tool,
                       .devices = arena_list(arena),
                       .cells = cells};
    for (unsigned api = 0; api < GPU_API_COUNT; api++)
        if (devices[api])
            g_ptr_array_add(file.devices,
                            arena_copy(arena, &(TunedDevice){api_names[api], *devices[api]},
                                       sizeof(TunedDevice)));
    g_autofree char *text = json_encode_indented(&TUNING_FILE_SCHEMA, &file, GAIN_DIGITS);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return move_aside(folder, (const char *[]){name, NULL}, error) &&
           g_file_set_contents(path, text, -1, error);
}

// Each item starts with its name.
static const void *find_named(const GPtrArray *items, const char *name)
{
    for (unsigned i = 0; i < items->len; i++)
        if (g_str_equal(*(char **)items->pdata[i], name))
            return items->pdata[i];
    return NULL;
}

const TuningEntry *tuning_file_entry(const TuningFile *file, const Case *c)
{
    if (!file || !g_str_equal(c->variant, "tuned") || c->op->on_request)
        return NULL;
    g_autofree char *cell = tuning_cell(c->op, c->backend);
    return find_named(file->cells, cell);
}

const DeviceRecord *tuning_file_device(const TuningFile *file, ApiId api)
{
    const TunedDevice *tuned = file ? find_named(file->devices, api_names[api]) : NULL;
    return tuned ? &tuned->device : NULL;
}
