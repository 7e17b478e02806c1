#include "tests/reports/json/sample.h"

#include <criterion/criterion.h>

Test(encode, writes_every_kind_of_field_as_it_was_read)
{
    g_autoptr(Arena) arena = arena_new();
    Sample sample;
    cr_assert(decode(&SAMPLE_SCHEMA, EVERY_FIELD, arena, &sample, NULL));
    g_autofree char *text = json_encode(&SAMPLE_SCHEMA, &sample);
    cr_expect_str_eq(text, json_from(arena, EVERY_FIELD));
}

Test(encode, leaves_out_what_is_unknown_unless_it_is_always_written)
{
    g_autoptr(Arena) arena = arena_new();
    const Schema always = SCHEMA(Sample, {FIELD(Sample, flag), FIELD_FLAG, .always = true},
                                 {FIELD(Sample, texts), FIELD_TEXTS, .always = true});
    g_autofree char *empty = json_encode(&SAMPLE_SCHEMA, schema_new(&SAMPLE_SCHEMA, arena));
    g_autofree char *text = json_encode(&always, &(Sample){0});
    cr_expect_str_eq(empty, "{}");
    cr_expect_str_eq(text, json_from(arena, "{'flag':false,'texts':[]}"));
}

Test(encode, a_path_of_any_bytes_and_a_number_arrive_unchanged)
{
    g_autoptr(Arena) arena = arena_new();
    char path[256] = {0};
    for (size_t i = 1; i < sizeof path; i++)
        path[i - 1] = (char)i;
    Sample sent = {.path = path, .text = "a\xff", .number = 0.1 + 0.2};
    Sample received;
    g_autofree char *text = json_encode(&SAMPLE_SCHEMA, &sent);
    cr_assert(json_decode(&SAMPLE_SCHEMA, text, strlen(text), arena, &received, NULL));
    cr_expect_str_eq(received.path, path);
    cr_expect_str_eq(received.text, "a\uFFFD");
    cr_expect_eq(received.number, sent.number);
}

Test(encode, an_indented_file_is_rounded)
{
    g_autofree char *text = json_encode_indented(&ITEM_SCHEMA, &(Item){.weight = 2.0 / 3}, 3);
    cr_expect_str_eq(text, "{\n  \"weight\": 0.667\n}\n");
}

Test(encode, sameness_goes_by_the_fields_of_the_schema)
{
    cr_expect(json_same(&ITEM_SCHEMA, &(Item){.name = "a", .weight = 1}, &(Item){.weight = 1}));
    cr_expect_not(json_same(&ITEM_SCHEMA, &(Item){.weight = 1}, &(Item){.weight = 2}));
}
