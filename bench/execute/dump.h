// Writes out all that a driver's maintainer, or someone porting a kernel, needs of one case.
#pragma once

#include "bench/execute/case_run.h"

// Into `folder`/<id>/: the inputs, the shaders and passes.txt. Before the first run, so that they
// outlive a crash.
bool dump_plan(const CaseRun *run, const char *folder, GError **error);
// The output and the reference, with the inputs that they belong to.
bool dump_output(const CaseRun *run, const char *folder, GError **error);
