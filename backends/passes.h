// A plan in words, for the APIs on which every array is a plain buffer.
#pragma once

#include "backends/export.h"

// Appends a line, indented by four, for each thing that the API binds or sets for a shader step.
typedef void StepDescriber(Job *job, size_t step, GString *text);

// Adds the arrays, the steps and the result to `passes`, and the shaders and tables to `files`.
// `job` and `describe` may be NULL.
void export_passes(Export *export, const Plan *plan, Job *job, StepDescriber *describe);
// Appends the step's constants, a line each, as the words of a block.
void describe_constants(const Step *step, GString *text);
// The part of the result at `index`, for a plan that has only one too; its array is 0 past the
// last.
PlanPart result_part(const Plan *plan, size_t index);

// The most that any part of a compute plan asks of a device.
typedef struct {
    size_t array_bytes, workgroups, buffer_range, view_texels;
} ComputeNeeds;

ComputeNeeds compute_needs(const Plan *plan);
