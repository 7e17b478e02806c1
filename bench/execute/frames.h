// Runs a case as a program with a frame rate would: fresh input each frame, and each result read
// at the start of the next.
#pragma once

#include "bench/execute/case_run.h"

// NULL if the run has stopped passing. Every frame is checked.
Frames *frames_run(CaseRun *run, Arena *arena);
