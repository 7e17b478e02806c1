// Finds where the items of a list lie in JSON text, without parsing it. Jansson can then take the
// cases of a record one at a time on several threads, instead of building one tree of a gigabyte.
#pragma once

#include <glib.h>
#include <string.h>

// Part of a string that ends with NUL, at or after the end of the span.
typedef struct {
    const char *start;
    size_t length;
} Span;

// Without the white space at its start.
static inline Span span_trimmed(Span text)
{
    while (text.length > 0 && *text.start <= ' ' && *text.start && strchr(" \t\r\n", *text.start))
        text = (Span){text.start + 1, text.length - 1};
    return text;
}

// Appends a Span to `items` for each item of the list under `quoted_key` in the object `text`, and
// returns the text with that list emptied; NULL if there is no such list or it is empty already.
// The text is JSON if all of those parts are.
GString *outline_list(Span text, const char *quoted_key, GArray *items);
