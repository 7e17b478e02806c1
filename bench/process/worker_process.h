// The command's end of one worker.
#pragma once

#include "bench/system/child_process.h"
#include "bench/system/interrupts.h"
#include "bench/worker/protocol.h"

// Of the gpgpu-bench that `command` runs, or with NULL of this one.
Child *worker_start(GStrv command, GError **error);
void worker_send(Child *worker, Request request, double timeout_s);
// Waits for the reply, or for an interrupt. After one that has `failed`, the worker is of no use.
Reply worker_receive(Child *worker, Arena *arena);
// For a case that takes several requests: adds the reply's log to `log`, which starts as NULL, and
// gives all of it to any outcome.
void gather_log(const char **log, const Reply *reply, Arena *arena);

Reply failed_reply(Status status, const char *reason, Arena *arena);
