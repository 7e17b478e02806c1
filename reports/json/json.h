// JSON, to and from any struct that has a Schema.
#pragma once

#include "reports/model/schema.h"

#define JSON_ERROR g_quark_from_static_string("gpgpu-bench-json-error")

typedef enum {
    JSON_ERROR_TRUNCATED,
    JSON_ERROR_SYNTAX, // the message gives the line
    JSON_ERROR_FIELD,  // the message names the first that is wrong, and what it should be
} JsonError;

// The caller frees the text. The first gives one line, and the second a file for people to read,
// with numbers rounded to `digits`.
char *json_encode(const Schema *schema, const void *object);
char *json_encode_indented(const Schema *schema, const void *object, unsigned digits);

// Fills in `object`, with all that it points to in `arena`. Fields that the schema lacks are passed
// over. After JSON_ERROR_FIELD, the fields that come before the wrong one have been read.
bool json_decode(const Schema *schema, const char *text, size_t length, Arena *arena, void *object,
                 GError **error);

// Whether the two would be written alike.
bool json_same(const Schema *schema, const void *a, const void *b);
