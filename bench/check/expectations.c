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

static const Expectation baseline_words[] = {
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
    const char *words[G_N_ELEMENTS(baseline_words) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(baseline_words); i++) {
        if (g_ascii_strcasecmp(word, baseline_words[i].word) == 0)
            return &baseline_words[i];
        words[i] = baseline_words[i].word;
    }
    parse_name("status", text, words, &(unsigned){0}, error);
    return NULL;
}

// Another build may have cases that this one lacks, so only the form and the backend are checked.
static bool check_id(const char *id, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    CaseKey key;
    if (!strpbrk(id, ",; \t\"") && case_key_parse(id, arena, &key))
        return true;
    g_autofree char *backends = g_strjoinv(", ", (char **)backend_names);
    return usage_error(error,
                       "'%s' is not a case id as `gpgpu-bench list` writes them: "
                       "workload/op/backend/variant/type/size, with a backend from %s",
                       id, backends);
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

bool expectations_load(Expectations *expectations, const ExpectationFiles *files, GError **error)
{
    *expectations = (Expectations){
        .expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .required =
            files->caselist ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL,
        .skips = patterns_new(),
        .flakes = patterns_new(),
    };
    return read_each(files->expectations, add_expectation, expectations->expected, error) &&
           read_each(files->skips, add_pattern, expectations->skips, error) &&
           read_each(files->flakes, add_pattern, expectations->flakes, error) &&
           read_each(files->caselist, add_id, expectations->required, error) &&
           (!files->caselist || g_hash_table_size(expectations->required) > 0 ||
            usage_error(error, "%s lists no case", files->caselist[0]));
}

void expectations_clear(Expectations *expectations)
{
    g_clear_pointer(&expectations->expected, g_hash_table_unref);
    g_clear_pointer(&expectations->required, g_hash_table_unref);
    g_clear_pointer(&expectations->skips, g_ptr_array_unref);
    g_clear_pointer(&expectations->flakes, g_ptr_array_unref);
}

bool expectations_skips(const Expectations *expectations, const char *id)
{
    return patterns_match(expectations->skips, id);
}

static bool is_required(const Expectations *expectations, const char *id)
{
    return expectations->required && g_hash_table_contains(expectations->required, id);
}

bool expectations_name(const Expectations *expectations, const char *id)
{
    return is_required(expectations, id) || g_hash_table_contains(expectations->expected, id);
}

bool expectations_are_surprised(const Expectations *expectations, const char *id, Status status)
{
    return (WRONG | DIED) >> status & 1 &&
           expectations_judge(expectations, id, status) == GATE_BY_STATUS;
}

Gate expectations_judge(const Expectations *expectations, const char *id, Status status)
{
    const Expectation *expected = g_hash_table_lookup(expectations->expected, id);
    bool accepted = expected && expected->accepted >> status & 1;
    if (status == STATUS_FLAKE)
        return accepted || patterns_match(expectations->flakes, id) ? GATE_KNOWN_FLAKE
                                                                    : GATE_BY_STATUS;
    if (status == STATUS_PASS)
        return expected && expected->must_not_pass && !patterns_match(expectations->flakes, id)
                   ? GATE_UNEXPECTED_PASS
                   : GATE_BY_STATUS;
    if (NO_VERDICT >> status & 1 && !is_required(expectations, id))
        return GATE_BY_STATUS;
    if (accepted)
        return GATE_EXPECTED_FAILURE;
    return NO_VERDICT >> status & 1 ? GATE_REQUIRED : GATE_BY_STATUS;
}

int expectations_rules(const void *data, const char *id)
{
    const Expectations *expectations = data;
    const Expectation *expected = g_hash_table_lookup(expectations->expected, id);
    int line = expected ? (int)(expected - baseline_words) + 1 : 0;
    return line << 3 | is_required(expectations, id) << 2 |
           patterns_match(expectations->flakes, id) << 1 | expectations_skips(expectations, id);
}
