// The parent's end of one worker process.
#pragma once

#include "bench/cases/case.h"
#include "reports/load/results_reader.h"

typedef struct Link Link;

// Starts a worker of the gpgpu-bench that `command` runs, or with NULL of this one.
Link *link_start(GStrv command, GError **error);
// Asks the worker to end, and waits. Returns false, and shows its log, if it did not end well.
bool link_stop(Link *link);
// Ends the worker at once.
void link_kill(Link *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_kill)

typedef struct {
    json_t *reply; // NULL if there is none, and then the worker is not to be used again
    Status status; // without a reply: crash, timeout or error
    char *reason;
} Answer;

void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

// Takes `request`. The answer arrives while the main context is iterated.
void link_send(Link *link, json_t *request, double timeout_s);
bool link_is_answered(const Link *link);
// Waits for the answer, or for an interrupt, which leaves no reply.
Answer link_receive(Link *link);

// From now on SIGINT, SIGTERM and SIGHUP set the flag below and wake the main context.
void catch_interrupts(void);
// The signal that came, or 0.
int interrupted(void);
