// What a History holds, and what the files of this folder share.
#pragma once

#include "reports/regression/history/history.h"
#include "reports/regression/output.h"

typedef struct HistoryRun HistoryRun;

// One case in one run.
typedef struct {
    const HistoryRun *run;
    const char *id, *plan_hash;
    const char *input_name; // of the user's file, or empty
    const char *conditions; // the input's hash and the cache's state; empty unless timed
    BackendId backend;
    Status status;
    double ms[MAIN_PHASE_COUNT]; // NaN where unknown
    double predicted_ms;         // what a skip rested on, or NaN
} Reading;

struct HistoryRun {
    const char *file, *commit, *started, *host;
    const char *date, *day;                              // in UTC; the first sorts as text
    unsigned number;                                     // its place among the runs
    const char *devices[API_COUNT], *drivers[API_COUNT]; // a device is "NAME, LIMITS limits"
    // The names that the host and the devices had before any upgrade.
    const char *first_host, *first_devices[API_COUNT];
    GPtrArray *readings; // of Reading
};

typedef struct {
    const char *commit, *glob, *reason;
} Acceptance;

// The runs of one case on one kind of host and device, with one input.
typedef struct Trend {
    const char *id;
    const char *host, *device; // by their latest names
    const char *conditions;    // empty until it has been timed
    GPtrArray *readings;       // of Reading, by date
    GPtrArray *events;         // of Event
    unsigned number;           // among the trends of its case, from 1
    struct Trend *replaces;    // the case's trend that ended as this one began, or NULL
    bool replaced;
    // Whether no other trend has had the case since: on this host, and on this device.
    bool last_on_host, last_on_device;
} Trend;

static inline const Reading *trend_reading(const Trend *trend, unsigned index)
{
    return trend->readings->pdata[index];
}

static inline const Reading *last_reading(const Trend *trend)
{
    return trend_reading(trend, trend->readings->len - 1);
}

typedef enum {
    EVENT_SLOWER,
    EVENT_FASTER,
    EVENT_BROKEN,
    EVENT_MISSING,
    EVENT_NEW_SERIES
} EventKind;

// In the order that reports list them.
typedef enum {
    EVENT_OPEN,
    EVENT_ACCEPTED,
    EVENT_UNDONE,
    EVENT_WELCOME,
    EVENT_NOT_JUDGED
} EventState;

typedef struct {
    const Trend *trend;
    EventKind kind;
    EventState state;
    // The change came after the first of these, and no later than the second. The first is NULL
    // for a case that has failed from its first run.
    const HistoryRun *last_before, *first_after;
    const char *note;

    // For a change in time.
    Phase phase;
    Change change;
    const HistoryRun *likeliest;
    double before_ms, after_ms;
} Event;

struct History {
    const char *folder;
    GateRules rules;
    Arena *arena;
    GPtrArray *runs;        // of HistoryRun, by date
    GPtrArray *acceptances; // of Acceptance
    GPtrArray *trends;      // of Trend
    GPtrArray *events;      // of Event, those of one trend together
};

// The caller frees each.
char *short_commit(const HistoryRun *run);
// Such as "1a2b3c4..5d6e7f8", as git takes it.
char *event_range(const Event *event);
// The case's id, and the name of its input if that is a file.
char *trend_name(const Trend *trend);
// Of the trend's chart in the page.
char *trend_anchor(const Trend *trend, Phase phase);

// The steps of loading, in order.
bool history_read_files(History *history, GError **error); // fills `runs` and `acceptances`
void history_follow_upgrades(History *history);            // fills `first_host` and `first_devices`
void history_find_trends(History *history);
void history_find_events(History *history); // takes no notice of acceptances

bool history_write_acceptance(const char *folder, Acceptance acceptance, GError **error);
void history_add_headline(Document *document, const History *history);
void html_trend(GString *html, const Trend *trend, Phase phase);
void html_runs(GString *html, const History *history); // which those charts need, once
