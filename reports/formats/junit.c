#include "reports/formats/formats.h"
#include "reports/sections/overview.h"

#include <math.h>

typedef enum { JUNIT_PASSED, JUNIT_FAILURE, JUNIT_ERROR, JUNIT_SKIPPED, JUNIT_COUNT } JunitOutcome;

// Follows the gate, so that a CI page is red exactly when the exit status is.
static JunitOutcome junit_outcome(const Result *result)
{
    if (!result_fails(result))
        return result->outcome.status == STATUS_PASS ? JUNIT_PASSED : JUNIT_SKIPPED;
    Status status = result->outcome.status;
    bool broke = status == STATUS_ERROR || status == STATUS_CRASH || status == STATUS_TIMEOUT;
    return broke ? JUNIT_ERROR : JUNIT_FAILURE;
}

static void append_time(GString *xml, double seconds)
{
    // The schema's decimal type has no exponents, which very short times would need.
    if (!isnan(seconds))
        markup_add(xml, " time=\"%s\"", text_exact(round(seconds * 1e6) / 1e6).text);
}

static void append_case(GString *xml, const Result *result)
{
    static const char *const elements[JUNIT_COUNT] = {
        [JUNIT_FAILURE] = "failure", [JUNIT_ERROR] = "error", [JUNIT_SKIPPED] = "skipped"};
    markup_add(xml, "    <testcase classname=\"%s.%s\" name=\"%s\"", result->key.workload,
               backend_names[result->key.backend], result->key.id);
    append_time(xml, result->outcome.seconds);
    const char *element = elements[junit_outcome(result)];
    if (!element) {
        g_string_append(xml, "/>\n");
        return;
    }
    markup_add(xml, "><%s message=\"%s%s%s\">%s</%s></testcase>\n", element, result_outcome(result),
               *result->outcome.reason ? ": " : "", result->outcome.reason, result->reproduce,
               element);
}

static void append_properties(GString *xml, const Testbed *testbed)
{
    g_string_append(xml, "    <properties>\n");
    for (ApiId api = 0; api < API_COUNT; api++) {
        g_autofree char *device = device_words(testbed->devices[api]);
        if (testbed->devices[api])
            markup_add(xml, "      <property name=\"%s\" value=\"%s\"/>\n", api_names[api], device);
    }
    g_autoptr(Document) warnings = document_new();
    overview_warnings(warnings, testbed);
    for (EACH(const Block, warning, warnings))
        markup_add(xml, "      <property name=\"warning\" value=\"%s\"/>\n", warning->text);
    g_string_append(xml, "    </properties>\n");
}

static void append_suite(GString *xml, const Testbed *testbed)
{
    size_t counts[JUNIT_COUNT] = {0};
    for (EACH(const Result, result, testbed->cases))
        counts[junit_outcome(result)]++;
    bool broke_off = testbed->unclean || testbed->partial;
    g_autofree char *name = testbed_name(testbed);
    markup_add(xml,
               "  <testsuite name=\"%u: %s\" tests=\"%u\" failures=\"%zu\" errors=\"%zu\" "
               "skipped=\"%zu\"",
               testbed->number, name, testbed->cases->len + broke_off, counts[JUNIT_FAILURE],
               counts[JUNIT_ERROR] + broke_off, counts[JUNIT_SKIPPED]);
    append_time(xml, testbed->seconds);
    g_string_append(xml, ">\n");
    append_properties(xml, testbed);
    for (EACH(const Result, result, testbed->cases))
        append_case(xml, result);
    if (broke_off)
        markup_add(xml,
                   "    <testcase classname=\"check\" name=\"ending\"><error "
                   "message=\"%s\"/></testcase>\n",
                   testbed->partial ? "interrupted" : "a worker did not exit cleanly");
    g_string_append(xml, "  </testsuite>\n");
}

GString *junit_render(const Results *results)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    for (EACH(const Testbed, testbed, results->testbeds))
        if (testbed->is_check)
            append_suite(xml, testbed);
    if (xml->len == 0)
        return NULL;
    g_string_prepend(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<testsuites name=\"gpgpu-bench check\">\n");
    return g_string_append(g_steal_pointer(&xml), "</testsuites>\n");
}
