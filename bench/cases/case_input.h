// A user's files as the input of a case.
#pragma once

#include "bench/cases/case.h"
#include "bench/input/arrays/convert.h"

typedef struct {
    uint32_t *words[MAX_INPUTS]; // the same array twice if one file stands for both
    WordsHash hash;
    size_t dropped_rows; // of a table
} Inputs;

static inline const uint32_t *const *inputs_words(const Inputs *inputs)
{
    return (const uint32_t *const *)inputs->words;
}

void inputs_clear(Inputs *inputs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inputs, inputs_clear)
// Sets `hash` from the words.
void inputs_hash(Inputs *inputs, const Case *c);

typedef struct {
    bool keep_type;    // else the case takes the file's
    bool keep_range;   // else a histogram's is fitted to the file
    bool keep_grid;    // else a file of cells gives its own
    bool refuse_empty; // fail if next to nothing of the file would reach the output
    GPtrArray *notes;  // if not NULL, gets a string for each thing that is lost
} LoadOptions;

// Reads the files of `c`, and sets its size and whatever else follows from them. Fails, naming the
// file and the cause, if the op cannot take them.
bool case_input_load(Case *c, LoadOptions options, Inputs *inputs, GError **error);
