// Runs a trial as a program with a frame rate would: fresh input each frame, and each result read
// at the start of the next.
#pragma once

#include "bench/execute/case_run.h"

// The record's `frames`, or NULL if the trial has stopped passing. Every frame is checked.
json_t *frames_run(CaseRun *run);
