#include "reports/load/samples.h"

#include <criterion/criterion.h>
#include <math.h>

static json_t *parse(const char *text)
{
    return samples_parse((Span){text, strlen(text)});
}

Test(samples, agrees_with_jansson_on_what_it_takes)
{
    const char *text = "\r\n{ \"a_ms\" : 12 ,\"b_ms\": [ 0, 0.25 , 100.5 ] }\t";
    json_auto_t *ours = parse(text);
    json_auto_t *theirs = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    cr_expect(json_equal(ours, theirs));
}

Test(samples, reads_back_the_times_that_jansson_writes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 10000; i++) {
        double ms = pow(10, g_rand_double_range(random, -7, 6));
        json_auto_t *written = json_pack("{sf}", "ms", ms);
        g_autofree char *text = json_dumps(written, 0);
        json_auto_t *read = parse(text);
        cr_assert_float_eq(json_real_value(json_object_get(read, "ms")), ms, ms * DBL_EPSILON);
    }
}

Test(samples, leaves_everything_else_to_jansson)
{
    static const char *const members[] = {
        "\"a\":1e5",
        "\"a\":-1",
        "\"a\":1e-",
        "\"a\":1e-99",
        "\"a\":01",
        "\"a\":1.",
        "\"a\":1. 5",
        "\"a\":[1,]",
        "\"a\":[1 2]",
        "\"a\":null",
        "\"a\":1,",
        "\"a \":1",
        "\"a\":1}x",
        "\"a\":[1",
        "\"a\":\"1\"",
        "\"a\":[[1]]",
        "\"a\":123456789012345678901",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autofree char *text = g_strconcat("{", members[i], "}", NULL);
        cr_expect_null(parse(text), "%s", text);
    }
}
