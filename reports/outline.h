// Finds where each case lies in the text of a record, without parsing it. Jansson can then take
// the cases one at a time on several threads, instead of building one tree of a gigabyte.
#pragma once

#include <glib.h>

typedef struct {
    const char *start;
    size_t length;
} Span;

// Appends a Span to `cases` for each item of the top-level list named "cases", and returns the
// text with that list emptied; NULL if there is no such list. The text is JSON if all parts are.
GString *outline_cases(Span text, GArray *cases);
