#include "bench/check/expectations.h"

#include "bench/errors.h"
#include "bench/input/text_file.h"

// What a line of a baseline says of its case.
typedef struct {
    const char *word;
    unsigned accepted;  // a bit for each status that then passes the gate
    bool must_not_pass; // or else the line is out of date
} Expectation;

enum {
    WRONG = 1 << STATUS_FAIL | 1 << STATUS_ERROR,
    DIED = 1 << STATUS_CRASH | 1 << STATUS_TIMEOUT
};
enum { NO_VERDICT = 1 << STATUS_SKIPPED | 1 << STATUS_UNSUPPORTED | 1 << STATUS_UNCHECKED };

static const Expectation expectations[] = {
    {"Fail", WRONG, .must_not_pass = true},
    {"Crash", 1 << STATUS_CRASH, .must_not_pass = true},
    {"Timeout", 1 << STATUS_TIMEOUT, .must_not_pass = true},
    {"Flake", 1 << STATUS_FLAKE},
    {"Skip", NO_VERDICT},
    {"Pass"},
    // The rest of what deqp-runner writes.
    {"ExpectedFail", WRONG | 1 << STATUS_CRASH},
    {"KnownFlake", 1 << STATUS_FLAKE},
    {"Missing", .must_not_pass = true},
    {"Warn"},
    {"UnexpectedPass"},
    {"UnexpectedImprovement"},
};

static const Expectation *find_expectation(const char *text, GError **error)
{
    // As in UnexpectedImprovement(Skip), whose status changes nothing.
    g_autofree char *word =
        g_strndup(text, g_str_has_suffix(text, ")") ? strcspn(text, "(") : strlen(text));
    const char *words[G_N_ELEMENTS(expectations) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(expectations); i++) {
        if (g_ascii_strcasecmp(word, expectations[i].word) == 0)
            return &expectations[i];
        words[i] = expectations[i].word;
    }
    parse_name("status", text, words, &(unsigned){0}, error);
    return NULL;
}

// Another build may have cases that this one lacks, so only the form and the backend are checked.
static bool check_id(const char *id, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(id, "/", -1);
    unsigned backend = 0;
    if (g_strv_length(parts) < 6 || g_strv_contains((const char *const *)parts, "") ||
        strpbrk(id, ",; \t\"") ||
        !g_ascii_string_to_unsigned(parts[5], 10, 1, UINT32_MAX, NULL, NULL))
        return usage_error(error, "'%s' is not a case id, as `gpgpu-bench list` writes them", id);
    return parse_name("backend", parts[2], backend_names, &backend, error);
}

// Spreadsheets may add quotes, and empty columns after the last.
static bool add_expectation(void *table, char *line, GError **error)
{
    g_auto(GStrv) fields = g_strsplit(g_strdelimit(line, "\"", ' '), ",", -1);
    const char *id = g_strstrip(fields[0]);
    const char *word = fields[1] ? g_strstrip(fields[1]) : "";
    if (!*id && !*word)
        return true;
    if (!fields[1])
        return usage_error(error, "write a case's id, a comma and its status, not '%s'", id);

    const Expectation *expected = check_id(id, error) ? find_expectation(word, error) : NULL;
    if (!expected)
        return false;
    const Expectation *earlier = g_hash_table_lookup(table, id);
    if (earlier && earlier != expected)
        return usage_error(error, "%s is listed as both %s and %s", id, earlier->word,
                           expected->word);
    g_hash_table_insert(table, g_strdup(id), (void *)expected);
    return true;
}

static bool add_id(void *table, char *line, GError **error)
{
    g_hash_table_add(table, g_strdup(line));
    return check_id(line, error);
}

// As a regular expression, an id would match every longer one too.
static bool add_pattern(void *patterns, char *line, GError **error)
{
    if (strpbrk(line, "*?[]()|^$\\{}") || !check_id(line, NULL))
        return patterns_add(patterns, line, error);
    patterns_add_literal(patterns, line);
    return true;
}

static bool read_each(GStrv paths, bool (*add)(void *, char *, GError **), void *into,
                      GError **error)
{
    for (GStrv path = paths; path && *path; path++) {
        g_auto(GStrv) lines = read_list(*path, error);
        if (!lines)
            return false;
        for (size_t i = 0; lines[i]; i++) {
            if (*lines[i] && !add(into, lines[i], error)) {
                g_prefix_error(error, "%s: line %zu: ", *path, i + 1);
                return false;
            }
        }
    }
    return true;
}

bool expectations_load(Expectations *gate, const ExpectationFiles *files, GError **error)
{
    *gate = (Expectations){
        .expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .required =
            files->caselist ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL,
        .skips = patterns_new(),
        .flakes = patterns_new(),
    };
    return read_each(files->expectations, add_expectation, gate->expected, error) &&
           read_each(files->skips, add_pattern, gate->skips, error) &&
           read_each(files->flakes, add_pattern, gate->flakes, error) &&
           read_each(files->caselist, add_id, gate->required, error) &&
           (!gate->required || g_hash_table_size(gate->required) > 0 ||
            usage_error(error, "%s lists no case", files->caselist[0]));
}

void expectations_clear(Expectations *gate)
{
    g_clear_pointer(&gate->expected, g_hash_table_unref);
    g_clear_pointer(&gate->required, g_hash_table_unref);
    g_clear_pointer(&gate->skips, g_ptr_array_unref);
    g_clear_pointer(&gate->flakes, g_ptr_array_unref);
}

bool expectations_skips(const Expectations *gate, const char *id)
{
    return patterns_match(gate->skips, id);
}

static bool is_required(const Expectations *gate, const char *id)
{
    return gate->required && g_hash_table_contains(gate->required, id);
}

bool expectations_are_surprised(const Expectations *gate, const char *id, Status status)
{
    return (WRONG | DIED) >> status & 1 && !expectations_judge(gate, id, status);
}

const char *expectations_judge(const Expectations *gate, const char *id, Status status)
{
    const Expectation *expected = g_hash_table_lookup(gate->expected, id);
    bool accepted = expected && expected->accepted >> status & 1;
    if (status == STATUS_FLAKE)
        return accepted || patterns_match(gate->flakes, id) ? "known-flake" : NULL;
    if (status == STATUS_PASS)
        return expected && expected->must_not_pass && !patterns_match(gate->flakes, id)
                   ? "unexpected-pass"
                   : NULL;
    if (NO_VERDICT >> status & 1 && !is_required(gate, id))
        return NULL;
    if (accepted)
        return "expected-failure";
    return NO_VERDICT >> status & 1 ? "required" : NULL;
}

int expectations_rules(const Expectations *gate, const char *id)
{
    const Expectation *expected = g_hash_table_lookup(gate->expected, id);
    int line = expected ? (int)(expected - expectations) + 1 : 0;
    return line << 3 | is_required(gate, id) << 2 | patterns_match(gate->flakes, id) << 1 |
           expectations_skips(gate, id);
}
