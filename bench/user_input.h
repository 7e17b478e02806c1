// A user's files as the input of a workload.
#pragma once

#include "bench/case.h"
#include "bench/files/array_file.h"

typedef struct {
    uint32_t *words[MAX_INPUTS]; // the same array twice if one file stands for both
    char hash[HASH_TEXT];
} Inputs;

void inputs_clear(Inputs *inputs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inputs, inputs_clear)
// Sets `hash` from the words.
void inputs_hash(Inputs *inputs, const Case *c);

// Gives the file another type, if that holds every value exactly. A pixel's value is its luma.
bool array_convert(ArrayFile *file, const char *path, ElementType type, GError **error);

// Reads the files of `c` and sets its size, and its type unless `keep_type`. Fails, naming the
// file and the cause, if the workload cannot take them. `notes`, if not NULL, gets a string for
// each conversion that lost something.
bool user_input_load(Case *c, bool keep_type, Inputs *inputs, GPtrArray *notes, GError **error);

// Sets the range to the least finite value up to just above the greatest.
void user_input_fit_range(Case *c, const Inputs *inputs);
