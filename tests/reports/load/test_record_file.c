#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

#define CASE_START                                                                                 \
    "{\"id\": \"a]}\\\",\", \"workload\": \"map\", \"op\": \"copy\", \"variant\": \"tuned\",\r\n"  \
    "\"backend\": \"cpu\", \"type\": \"u32\", \"status\": \"pass\", "
#define RECORD(cases)                                                                              \
    "{\"later\": {\"cases\": [1]}, \"format\": 1,\r\n\"cases\": [" cases "], \"command\": "        \
    "\"run\"}"
#define VALID RECORD(CASE_START "\"n\": 4}")

static Results *load_text(const char *text, size_t length, GError **error)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "results.json", NULL);
    cr_assert(g_file_set_contents(path, text, (gssize)length, NULL));
    return results_load((const char *[]){folder, path, NULL}, error);
}

static void expect_refusal(const char *text, size_t length, ResultsError code, const char *cause)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(load_text(text, length, &error));
    cr_expect(g_error_matches(error, RESULTS_ERROR, (int)code), "%zu: %s", length, error->message);
    expect_contains(error->message, "results.json ");
    expect_contains(error->message, cause);
    expect_lacks(error->message, "\n");
}

#define REFUSE(text, code, cause) expect_refusal(text, strlen(text), RESULTS_ERROR_##code, cause)

Test(record_file, takes_a_byte_order_mark_crlf_and_unknown_fields)
{
    static const char text[] = "\xEF\xBB\xBF" VALID "\r\n";
    g_autoptr(Results) results = load_text(text, strlen(text), NULL);
    cr_assert_not_null(results);
    cr_assert_eq(first_testbed(results)->cases->len, 1);
    cr_expect_str_eq(((Result *)first_testbed(results)->cases->pdata[0])->key.id, "a]}\",");
}

Test(record_file, a_file_named_twice_counts_once)
{
    static const char text[] = RECORD(CASE_START "\"n\": 4, \"rounds\": [{\"dispatch_ms\": [1]}]}");
    g_autoptr(Results) results = load_text(text, strlen(text), NULL);
    cr_expect_eq(((Result *)first_testbed(results)->cases->pdata[0])->timing.round_count, 1);
}

Test(record_file, every_truncation_is_called_one)
{
    for (size_t length = 0; length < strlen(VALID); length++)
        expect_refusal(VALID, length, RESULTS_ERROR_TRUNCATED, "cut short");
}

Test(record_file, refusals_name_the_cause)
{
    REFUSE("id,device\r\n", MALFORMED, "is not JSON (line 1");
    REFUSE(RECORD(CASE_START "\"n\": four}"), MALFORMED, "is not JSON (line 3");
    REFUSE(RECORD(CASE_START "\"n\": 4},"), MALFORMED, "is not JSON");
    REFUSE("[1]", MALFORMED, "is not a gpgpu-bench record");
    REFUSE("{\"format\": 2, \"cases\": [{}]}", NEWER_FORMAT, "use a newer gpgpu-bench");
    REFUSE(RECORD("7"), MALFORMED, "cases[0] should be an object");
    REFUSE(RECORD(CASE_START "\"n\": 0}"), MALFORMED, "cases[0].n should be a whole number");
    REFUSE(RECORD(CASE_START "\"n\": 1, \"device\": 0}"), MALFORMED, "an index into devices");
    REFUSE(RECORD(CASE_START "\"n\": 1, \"gate\": \"open\"}"), MALFORMED,
           "one of expected-failure, known-flake");
}

Test(record_file, a_missing_file_is_named)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(results_load((const char *[]){"no/such\nfile", NULL}, &error));
    cr_expect(g_error_matches(error, RESULTS_ERROR, RESULTS_ERROR_UNREADABLE));
    expect_contains(error->message, "no/such file cannot be read");
}
