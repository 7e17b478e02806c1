// Describes how a struct is stored or sent, one row for each field. reports/json/ reads and writes
// any struct from its description, and nothing else knows the syntax.
#pragma once

#include "reports/model/arena.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const double *values;
    size_t count;
} Numbers;

Numbers one_number(double value, Arena *arena);

// For where 0 or false is a value too.
typedef struct {
    bool is_set;
    unsigned value;
} Optional;

// A field that is unknown is not written, and one that is missing reads as unknown.
typedef enum {
    // The member's type, and its value when unknown.
    FIELD_FLAG,          // bool; false
    FIELD_OPTIONAL_FLAG, // Optional
    FIELD_INDEX,         // Optional, from 0
    FIELD_COUNT,         // uint64_t, from 1; 0
    FIELD_NUMBER,        // double, not negative; NaN
    FIELD_NUMBERS,       // Numbers, none negative; empty
    FIELD_CHOICE,        // an enum, written as its name in `choices`; 0
    FIELD_TEXT,          // const char *; "", and NULL is written as that
    FIELD_TEXTS,         // GPtrArray * of text; empty, and NULL is written as that
    FIELD_PROPERTIES,    // Properties *; the same
    FIELD_LIST,          // GPtrArray * of `schema`; the same
    FIELD_MAP,           // the same, but written by name, which is each struct's first member
    FIELD_STRUCT,        // a struct of `schema`
    FIELD_POINTER,       // a pointer to one; NULL
    FIELD_INLINE,        // a struct whose fields are written among those of its parent
} FieldKind;

typedef struct Schema Schema;

typedef struct {
    const char *name;
    size_t offset;
    FieldKind kind;
    bool required;    // reading fails without it
    bool always;      // written even if false or empty
    bool single;      // numbers: one is written bare, and not as a list
    bool is_signed;   // numbers: they may be negative after all
    bool is_path;     // text: any bytes, which arrive unchanged
    bool keeps_lines; // text: line ends and tabs stay; elsewhere they are read as spaces
    uint64_t max;     // of a count; 0 for no limit of its own
    const char *const *choices;
    const Schema *schema;
} Field;

struct Schema {
    size_t size;
    const Field *fields; // ends with one that has no name
};

// The start of a row, for a member that has the field's name.
#define FIELD(type, member) #member, offsetof(type, member)
#define SCHEMA(type, ...)                                                                          \
    {                                                                                              \
        sizeof(type), (const Field[])                                                              \
        {                                                                                          \
            __VA_ARGS__,                                                                           \
            {                                                                                      \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

// Makes every field of a struct unknown, and gives it empty lists that can be added to.
void schema_init(const Schema *schema, void *object, Arena *arena);
void *schema_new(const Schema *schema, Arena *arena);
