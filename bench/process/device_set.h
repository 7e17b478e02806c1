// The devices that a command works on, and the workers that drive them.
#pragma once

#include "bench/process/worker_process.h"

typedef struct {
    char *device, *limits, *timeout;
    GStrv disabled;
    bool validate;
} RigOptions;

void rig_options(GOptionContext *context, RigOptions *options);
void rig_options_clear(RigOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RigOptions, rig_options_clear)

// One worker for each API, started when first needed and again after it dies.
typedef struct {
    Link *links[API_COUNT];
    unsigned generations[API_COUNT]; // counts the workers that have been lost
} Crew;

typedef struct {
    GStrv command; // for link_start; not owned
    json_t *open_requests[API_COUNT];
    json_t *devices[API_COUNT]; // as the record has them; NULL for an API with none
    char *trouble[API_COUNT];   // for a wanted API with no device: why
    // What such an API's cases are: an error if its device is there but did not open.
    Status trouble_status[API_COUNT];
    bool paired;
    double timeout_s;
    char *flags[API_COUNT]; // the options that bear on each, for commands that reproduce a case
    Crew crew;
} Rig;

// Checks the options; opens no device.
bool rig_configure(Rig *rig, const RigOptions *options, GError **error);
// Opens the devices of `backends`, a bit for each. Fails if one of `required` has none,
// or if an option bears on none of them.
bool rig_open(Rig *rig, const RigOptions *options, unsigned backends, unsigned required,
              GError **error);
void rig_clear(Rig *rig);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, rig_clear)

bool rig_has_hardware(const Rig *rig);
// The position of the API's device among those that were opened.
json_int_t rig_device_index(const Rig *rig, ApiId api);

// The crew's worker for `api`, or NULL with the reason in `failure`.
Link *crew_link(const Rig *rig, Crew *crew, ApiId api, Answer *failure);
// Waits for the answer to what was sent. A worker that gives none, or an API error, is let go.
Answer crew_receive(Crew *crew, ApiId api);
// Sends `request`, which it takes, and waits.
Answer crew_ask(const Rig *rig, Crew *crew, ApiId api, json_t *request, double timeout_s);
void crew_dismiss(Crew *crew, ApiId api);
// Returns whether every worker exited cleanly.
bool crew_stop(Crew *crew);
