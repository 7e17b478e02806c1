#include "tests/reports/expect.h"
#include "tests/reports/json/sample.h"

Test(decode, reads_every_kind_of_field)
{
    g_autoptr(Arena) arena = arena_new();
    Sample s;
    cr_assert(decode(&SAMPLE_SCHEMA, EVERY_FIELD, arena, &s, NULL));
    cr_expect(s.flag && s.maybe.is_set && !s.maybe.value && s.index.is_set && s.index.value == 0);
    cr_expect(s.count == 9 && s.number == 0.25 && s.choice == 2);
    cr_expect(s.numbers.count == 1 && s.numbers.values[0] == 2);
    cr_expect(s.bare.count == 1 && s.bare.values[0] == 3);
    cr_expect_str_eq(s.text, "é");
    cr_expect_str_eq(s.lines, "a\nb");
    cr_expect_str_eq(s.path, "/a b");
    cr_expect(s.texts->len == 2 && g_str_equal(s.texts->pdata[1], "y"));
    g_autofree char *words = properties_words(s.properties, NULL);
    cr_expect_str_eq(words, "n=-1 pair=1:2 t=x ts=y");
    const Item *listed = s.list->pdata[0];
    const Item *named = s.map->pdata[0];
    cr_expect(listed->weight == 1 && named->weight == 2 && g_str_equal(named->name, "key"));
    cr_expect(s.nested.weight == 3 && s.pointer->weight == 4 && s.inlined.weight == 5);
}

Test(decode, passes_over_unknown_fields_and_takes_null_or_missing_ones_as_unknown)
{
    g_autoptr(Arena) arena = arena_new();
    Sample s;
    cr_assert(
        decode(&SAMPLE_SCHEMA, "{'later':{'count':[]},'number':null,'count':2}", arena, &s, NULL));
    cr_expect(s.count == 2 && isnan(s.number) && isnan(s.nested.weight));
    cr_expect(!s.maybe.is_set && !s.index.is_set && !*s.text && s.list->len == 0 && !s.pointer);
}

Test(decode, text_loses_its_control_characters)
{
    g_autoptr(Arena) arena = arena_new();
    Sample s;
    cr_assert(
        decode(&SAMPLE_SCHEMA, "{'text':'a\\n\\u001b','lines':'a\\n\\u001b'}", arena, &s, NULL));
    cr_expect_str_eq(s.text, "a \uFFFD");
    cr_expect_str_eq(s.lines, "a\n\uFFFD");
}

Test(decode, an_error_has_its_kind_and_names_the_place)
{
    static const struct {
        const char *text;
        JsonError kind;
        const char *message;
    } known[] = {
        {"", JSON_ERROR_TRUNCATED, "line 1"},
        {"{'text':'a", JSON_ERROR_TRUNCATED, "line 1"},
        {"{\n'flag':yes }", JSON_ERROR_SYNTAX, "line 2"},
        {"{'flag':1}", JSON_ERROR_FIELD, "flag should be true or false"},
        {"{'index':0.5}", JSON_ERROR_FIELD, "index should be a whole number from 0"},
        {"{'count':10}", JSON_ERROR_FIELD, "count should be a whole number from 1 to 9"},
        {"{'numbers':[1,-1]}", JSON_ERROR_FIELD, "numbers should be a number, 0 or more"},
        {"{'choice':'c'}", JSON_ERROR_FIELD, "choice should be one of a, b"},
        {"{'texts':['a',1]}", JSON_ERROR_FIELD, "texts[1] should be text"},
        {"{'list':{}}", JSON_ERROR_FIELD, "list should be a list"},
        {"{'map':{'k':{'weight':''}}}", JSON_ERROR_FIELD, "map.k.weight should be a number"},
        {"{'pointer':1}", JSON_ERROR_FIELD, "pointer should be an object"},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_not(decode(&SAMPLE_SCHEMA, known[i].text, arena, &(Sample){0}, &error));
        cr_expect(g_error_matches(error, JSON_ERROR, (int)known[i].kind), "%s", known[i].text);
        expect_contains(error->message, known[i].message);
    }
}

Test(decode, a_missing_required_field_fails_after_those_before_it_are_read)
{
    const Schema schema = SCHEMA(Item, {FIELD(Item, weight), FIELD_NUMBER},
                                 {FIELD(Item, name), FIELD_TEXT, .required = true});
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    Item item;
    cr_assert_not(decode(&schema, "{'weight':2}", arena, &item, &error));
    cr_expect_str_eq(error->message, "name should be text that is not empty");
    cr_expect_eq(item.weight, 2);
}
