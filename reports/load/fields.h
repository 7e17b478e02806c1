// Reads typed fields from JSON that may hold anything. A missing or null field gives an empty
// value. So does a wrong one, and the reader remembers the first, so callers check only once.
#pragma once

#include "reports/model/arena.h"
#include "reports/model/results.h"

typedef struct {
    Arena *arena;
    const char *list; // with `index`, the entry being read; NULL at the top level
    size_t index;
    char *complaint; // the caller frees it
} FieldReader;

void field_complain(FieldReader *reader, const char *key, const char *expected);
// Makes complaints name this entry, which must be an object.
void field_enter(FieldReader *reader, const char *list, size_t index, const json_t *entry);

json_t *field_object(FieldReader *reader, const json_t *parent, const char *key);
json_t *field_list(FieldReader *reader, const json_t *parent, const char *key);
bool field_flag(FieldReader *reader, const json_t *parent, const char *key);
const char *field_text(FieldReader *reader, const json_t *parent, const char *key);
const char *field_required_text(FieldReader *reader, const json_t *parent, const char *key);
// The position in `names`. A missing field reads as the empty name.
unsigned field_choice(FieldReader *reader, const json_t *parent, const char *key,
                      const char *const *names);
// Not negative.
double field_number(FieldReader *reader, const json_t *parent, const char *key);
// Required, whole, and from 1 to `most`.
uint64_t field_count(FieldReader *reader, const json_t *parent, const char *key, uint64_t most);
// A list of measurements; a lone number is a list of one.
Numbers field_numbers(FieldReader *reader, const json_t *parent, const char *key);
// Any value as words for people: an object as name=value, a list with spaces between its items.
const char *field_words(FieldReader *reader, json_t *value, const char *left_out_key);
