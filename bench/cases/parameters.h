// The parameters of a case. One row of the table in parameters.c gives a parameter its option, its
// help, its part of the id, its field in records and requests, and its say in which cases are
// alike.
#pragma once

#include "bench/cases/case.h"
#include "reports/model/properties.h"

enum { MAX_PARAMETERS = 16 };

// What the Case holds at the parameter's offset.
typedef enum {
    PARAMETER_WHOLE,  // a uint32_t
    PARAMETER_CHOICE, // an enum, whose default is 0
    PARAMETER_GRID,   // two uint32_t
    PARAMETER_RANGE,  // Bounds
    PARAMETER_EXTENT, // two Bounds
} ParameterKind;

typedef struct {
    const char *name, *hint, *help;
    ParameterKind kind;
    size_t offset;
    uint32_t min, max, usual; // of whole numbers; one below `min` stands for the usual
    const char *const *choices;

    bool (*applies)(const Case *c); // NULL for every case
    const char *use;                // what it applies to, for when that is no selected case
    // Where a record has it even at its default; NULL for nowhere.
    bool (*recorded)(const Case *c);

    bool once;         // its option takes no list
    bool keeps_answer; // it changes neither the input nor the right output
    bool is_rival;     // cases that differ only in this are timed in turns
    bool picks_ops;    // where no op is named, it selects those that it applies to
} Parameter;

// In the order of ids. Ends with one that has no name.
extern const Parameter parameters[];

typedef enum { FOR_ID, FOR_COMMAND } Spelling;

// The op's default type, and every parameter at its default.
Case case_new(const Op *op);
// Whether the two compute the same thing from the same input.
bool case_same_problem(const Case *a, const Case *b);

bool parameter_applies(const Parameter *parameter, const Case *c);
// Checks the text, and sets the parameter if it applies.
bool parameter_parse(const Parameter *parameter, const char *text, Case *c, GError **error);
// NULL where it is left out, as at its default. The caller frees it.
char *parameter_spell(const Parameter *parameter, const Case *c, Spelling spelling);

// To and from the `parameters` of a record or a request.
void parameters_store(const Case *c, Properties *properties, Arena *arena);
bool parameters_restore(const Properties *properties, Case *c, GError **error);
