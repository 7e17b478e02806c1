// The function table that each API fills in, and the helpers that the APIs share.
#pragma once

#include "backends/plan.h"
#include "backends/platform.h"

#define BACKEND_ERROR (backend_error_quark())
GQuark backend_error_quark(void);

typedef enum {
    BACKEND_ERROR_NO_DEVICE,
    BACKEND_ERROR_UNSUPPORTED, // the plan is past a limit, which the message names
    BACKEND_ERROR_API,
} BackendError;

typedef struct {
    unsigned index; // for DeviceOptions
    DeviceKind kind;
    char name[256], driver[512];
    char uuid[33]; // hexadecimal; empty if the driver gives none
} DeviceInfo;

typedef struct {
    unsigned index;
    bool minimum_limits;         // clamp every limit to what the spec promises; stage transfers
    const char *const *disabled; // names from feature_names, ending in NULL; may be NULL
    bool validate;               // any fault that validation or debug output reports is an error
} DeviceOptions;

typedef struct Api Api;
typedef struct Export Export;

// Each API's own device and job begin with these.
typedef struct {
    const Api *api;
    DeviceOptions options; // `disabled` lasts only until the device is open
    DeviceInfo info;
    double context_ms;
    bool has_timer;
    GArray *capabilities; // of Symbol: the limits and features that go into the results
} Device;

typedef struct {
    Device *device;
    Plan *plan; // not owned
    double compile_ms, alloc_ms;
    double words_per_ms; // 0 until job_note_speed
    // In a browser, asking for errors takes as long as a small dispatch. While this is set, an
    // upload, dispatch or readback may leave them for a later call to find.
    bool defers_errors;
} Job;

typedef struct {
    unsigned repeats; // runs of the plan back to back; 0 means 1
    bool use_timer;
    bool no_wait; // returns once the work is submitted; the next readback waits for it
    // Results, for all the repeats together. device_ms is negative if there is none.
    double wall_ms, submit_ms, device_ms;
} Dispatch;

// What the driver's compiler says of one shader. Each is NaN if it does not say.
typedef struct {
    double registers, spills, shared_bytes, instructions;
    double waves; // that one SIMD unit can keep in flight
} ShaderStatistics;

struct Api {
    // Appends a DeviceInfo for each device that can run plans.
    void (*enumerate)(GArray *devices);
    Device *(*open)(const DeviceOptions *options, GError **error);
    void (*close)(Device *device); // frees what the device owns; may be NULL
    Caps (*caps)(const Device *device, BackendId backend);

    // Allocates the plan's arrays and compiles its shaders. `caps` may be narrower than the
    // device's own. Arrays hold anything until they are uploaded or written.
    Job *(*prepare)(Device *device, const Caps *caps, Plan *plan, GError **error);
    void (*release)(Job *job);
    // Each of these returns when the device has finished, unless Dispatch has `no_wait`.
    bool (*upload)(Job *job, const uint32_t *const *inputs, GError **error);
    bool (*poison)(Job *job, ArrayId array, uint32_t word, GError **error);
    bool (*dispatch)(Job *job, Dispatch *dispatch, GError **error);
    bool (*readback)(Job *job, uint32_t *output, GError **error);

    // May be NULL. Stops anything that would use the host's cores while another API is timed.
    void (*rest)(void);

    // May be NULL. Compiles a whole compute shader with no device; see source_errors.
    char *(*shader_errors)(const char *source);

    // Adds what the driver was given for one shader step: GBytes by file extension.
    void (*shader_files)(Job *job, size_t step, GHashTable *files);
    // May be NULL. Sets what it knows of one shader step, and leaves the rest.
    void (*shader_statistics)(Job *job, size_t step, ShaderStatistics *statistics);
    // May be NULL. Writes the job out as code; see export.h. It leaves the job as it was.
    bool (*export)(Job *job, Export *export, GError **error);
};

// Closes or releases through the object's own table; NULL is fine.
void device_close(Device *device);
void job_release(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_release)

// For the APIs themselves.

// The most words of work in one submission, however fast the device is.
#define SUBMISSION_WORK ((size_t)1 << 27)

// Words of work after which a submission ends, to stay clear of the GPU's watchdog.
size_t job_submission_work(const Job *job);
// Takes the job's speed from a dispatch that has finished.
void job_note_speed(Job *job, const Dispatch *dispatch);

// Reads the first `words` words of an array to the host.
typedef bool ArrayReader(Job *job, ArrayId array, uint32_t *output, size_t words, GError **error);
// An API's `readback`: the whole result, from whichever arrays hold it.
bool job_read_output(Job *job, ArrayReader *read, uint32_t *output, GError **error);

// Sets the error, and returns false.
bool backend_fail(GError **error, BackendError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

// `size` is that of the API's own device, whose other fields start at 0.
void *device_new(const Api *api, size_t size, const DeviceOptions *options);
void device_record(Device *device, const char *capability, size_t value);
void device_set_uuid(DeviceInfo *info, const uint8_t uuid[16]);
// Software or hardware, for an API that does not say.
DeviceKind device_kind_by_name(const char *name);
bool feature_allowed(const Device *device, const char *name);
// Each records and returns as much of what the device has as its options let it use.
size_t device_limit(Device *device, const char *name, size_t reported, size_t promised);
bool device_feature(Device *device, const char *name, bool present);
// In whole quads, so that a shader may load the last one as a vector.
size_t array_bytes(const Plan *plan, ArrayId array);
// What a compute step binds, in whole quads.
size_t binding_bytes(const Plan *plan, const Binding *binding);

// An API's own words for the limits in Caps.
typedef struct {
    const char *workgroups, *buffer_range, *view_texels;
} LimitNames;

// Fails, naming the limit, if a compute step has too many workgroups or binds too much.
bool step_fits(const Plan *plan, const Step *step, const Caps *caps, const LimitNames *names,
               GError **error);
// The host's words for an input or a table; NULL for scratch.
const uint32_t *array_contents(const PlanArray *array, const uint32_t *const *inputs);
