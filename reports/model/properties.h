// Named values whose names are not known in advance, such as a device's capabilities.
#pragma once

#include "reports/model/schema.h"

// At most one of its forms is set.
typedef struct {
    const char *name;
    const char *text;
    Numbers numbers;
    GPtrArray *texts;
} Property;

typedef GPtrArray Properties; // of Property, in order

// The property lives in the arena, but what it points to must last by itself.
void properties_add(Properties *properties, Arena *arena, Property property);
void properties_add_number(Properties *properties, Arena *arena, const char *name, double value);

// An empty one if there is none of that name.
const Property *properties_find(const Properties *properties, const char *name);
// "" if it is not text.
const char *properties_text(const Properties *properties, const char *name);
// NaN if it has no such number.
double properties_number(const Properties *properties, const char *name, size_t index);

// Whatever their order.
bool properties_equal(const Properties *a, const Properties *b);

// The caller frees these.

// As name=value words, less the one that is `left_out`, which may be NULL.
char *properties_words(const Properties *properties, const char *left_out);
char *texts_join(const GPtrArray *texts, const char *separator);
