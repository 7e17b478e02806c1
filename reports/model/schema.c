#include "reports/model/schema.h"

#include <math.h>

Numbers one_number(double value, Arena *arena)
{
    return (Numbers){arena_copy(arena, &value, sizeof value), 1};
}

static void field_init(const Field *field, void *member, Arena *arena)
{
    switch (field->kind) {
    case FIELD_NUMBER:
        *(double *)member = NAN;
        break;
    case FIELD_TEXT:
        *(const char **)member = "";
        break;
    case FIELD_TEXTS:
    case FIELD_PROPERTIES:
    case FIELD_LIST:
    case FIELD_MAP:
        *(GPtrArray **)member = arena_list(arena);
        break;
    case FIELD_STRUCT:
    case FIELD_INLINE:
        schema_init(field->schema, member, arena);
        break;
    default:
        break;
    }
}

void schema_init(const Schema *schema, void *object, Arena *arena)
{
    memset(object, 0, schema->size);
    for (const Field *field = schema->fields; field->name; field++)
        field_init(field, (char *)object + field->offset, arena);
}

void *schema_new(const Schema *schema, Arena *arena)
{
    void *object = arena_alloc(arena, 1, schema->size);
    schema_init(schema, object, arena);
    return object;
}
