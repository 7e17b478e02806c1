// Whatever the fast reader of samples accepts, Jansson accepts too, and reads as the same numbers.
#include "reports/load/samples.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

// Rounding twice, through a long double, may move the last bit.
static void assert_same_number(const json_t *ours, const json_t *theirs)
{
    double difference = fabs(json_number_value(ours) - json_number_value(theirs));
    double allowed = DBL_EPSILON * json_number_value(theirs);
    g_assert(json_typeof(ours) == json_typeof(theirs) && difference <= allowed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    json_auto_t *ours = samples_parse((Span){(const char *)bytes, size});
    if (!ours)
        return 0;
    json_auto_t *theirs = json_loadb((const char *)bytes, size, JSON_DECODE_INT_AS_REAL, NULL);
    g_assert_cmpuint(json_object_size(ours), ==, json_object_size(theirs));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(ours, key, value) {
        const json_t *other = json_object_get(theirs, key);
        assert_same_number(value, other);
        g_assert_cmpuint(json_array_size(value), ==, json_array_size(other));
        for (size_t i = 0; i < json_array_size(value); i++)
            assert_same_number(json_array_get(value, i), json_array_get(other, i));
    }
    return 0;
}
