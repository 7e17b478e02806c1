// A struct with a field of every kind, for the tests of the codec.
#pragma once

#include "reports/json/json.h"
#include "reports/model/properties.h"

typedef struct {
    const char *name;
    double weight;
} Item;

typedef struct {
    bool flag;
    Optional maybe, index;
    uint64_t count;
    double number;
    Numbers numbers, bare;
    unsigned choice;
    const char *text, *lines, *path;
    GPtrArray *texts, *list, *map;
    Properties *properties;
    Item nested, *pointer, inlined;
} Sample;

// clang-format off
static const Schema ITEM_SCHEMA = SCHEMA(Item,
    {FIELD(Item, weight), FIELD_NUMBER});

static const Schema SAMPLE_SCHEMA = SCHEMA(Sample,
    {FIELD(Sample, flag), FIELD_FLAG},
    {FIELD(Sample, maybe), FIELD_OPTIONAL_FLAG},
    {FIELD(Sample, index), FIELD_INDEX},
    {FIELD(Sample, count), FIELD_COUNT, .max = 9},
    {FIELD(Sample, number), FIELD_NUMBER},
    {FIELD(Sample, numbers), FIELD_NUMBERS},
    {FIELD(Sample, bare), FIELD_NUMBERS, .single = true},
    {FIELD(Sample, choice), FIELD_CHOICE, .choices = (const char *const[]){"", "a", "b", NULL}},
    {FIELD(Sample, text), FIELD_TEXT},
    {FIELD(Sample, lines), FIELD_TEXT, .keeps_lines = true},
    {FIELD(Sample, path), FIELD_TEXT, .is_path = true},
    {FIELD(Sample, texts), FIELD_TEXTS},
    {FIELD(Sample, properties), FIELD_PROPERTIES},
    {FIELD(Sample, list), FIELD_LIST, .schema = &ITEM_SCHEMA},
    {FIELD(Sample, map), FIELD_MAP, .schema = &ITEM_SCHEMA},
    {FIELD(Sample, nested), FIELD_STRUCT, .schema = &ITEM_SCHEMA},
    {FIELD(Sample, pointer), FIELD_POINTER, .schema = &ITEM_SCHEMA},
    {FIELD(Sample, inlined), FIELD_INLINE, .schema = &ITEM_SCHEMA});
// clang-format on

// With ' for each quotation mark.
#define EVERY_FIELD                                                                                \
    "{'flag':true,'maybe':false,'index':0,'count':9,'number':0.25,'numbers':[2],'bare':3,"         \
    "'choice':'b','text':'é','lines':'a\\nb','path':'/a%20b','texts':['x','y'],"                  \
    "'properties':{'n':-1,'pair':[1,2],'t':'x','ts':['y']},'list':[{'weight':1}],"                 \
    "'map':{'key':{'weight':2}},'nested':{'weight':3},'pointer':{'weight':4},'weight':5}"

static inline const char *json_from(Arena *arena, const char *quoted)
{
    return arena_take(arena, g_strdelimit(g_strdup(quoted), "'", '"'));
}

static inline bool decode(const Schema *schema, const char *quoted, Arena *arena, void *object,
                          GError **error)
{
    return json_decode(schema, json_from(arena, quoted), strlen(quoted), arena, object, error);
}
