#include "bench/gate.h"

#include "bench/errors.h"
#include "bench/text_file.h"

static const char *baseline_word(Status status)
{
    static const char *const words[STATUS_COUNT] = {
        [STATUS_PASS] = "Pass",    [STATUS_FAIL] = "Fail",        [STATUS_ERROR] = "Fail",
        [STATUS_CRASH] = "Crash",  [STATUS_TIMEOUT] = "Timeout",  [STATUS_FLAKE] = "Flake",
        [STATUS_SKIPPED] = "Skip", [STATUS_UNSUPPORTED] = "Skip", [STATUS_UNCHECKED] = "Pass",
    };
    return words[status];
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
    static const char *const words[] = {"Fail", "Crash", "Timeout", "Flake", "Skip", "Pass", NULL};
    g_auto(GStrv) fields = g_strsplit(g_strdelimit(line, "\"", ' '), ",", -1);
    const char *id = g_strstrip(fields[0]);
    const char *word = fields[1] ? g_strstrip(fields[1]) : "";
    if (!*id && !*word)
        return true;
    if (!fields[1])
        return usage_error(error, "write a case's id, a comma and its status, not '%s'", id);

    for (const char *const *known = words; *known; known++)
        word = g_ascii_strcasecmp(word, *known) == 0 ? *known : word;
    unsigned index = 0;
    if (!check_id(id, error) || !parse_name("status", word, words, &index, error))
        return false;
    const char *earlier = g_hash_table_lookup(table, id);
    if (earlier && earlier != words[index])
        return usage_error(error, "%s is listed as both %s and %s", id, earlier, words[index]);
    g_hash_table_insert(table, g_strdup(id), (void *)words[index]);
    return true;
}

static bool add_id(void *table, char *line, GError **error)
{
    g_hash_table_add(table, g_strdup(line));
    return check_id(line, error);
}

static bool add_pattern(void *patterns, char *line, GError **error)
{
    return patterns_add(patterns, line, error);
}

static bool read_each(const char *path, bool (*add)(void *, char *, GError **), void *into,
                      GError **error)
{
    if (!path)
        return true;
    g_auto(GStrv) lines = read_list(path, error);
    for (size_t i = 0; lines && lines[i]; i++) {
        if (*lines[i] && !add(into, lines[i], error)) {
            g_prefix_error(error, "%s: line %zu: ", path, i + 1);
            return false;
        }
    }
    return lines != NULL;
}

bool gate_load(Gate *gate, const GateFiles *files, GError **error)
{
    *gate = (Gate){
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
            usage_error(error, "%s lists no case", files->caselist));
}

void gate_clear(Gate *gate)
{
    g_clear_pointer(&gate->expected, g_hash_table_unref);
    g_clear_pointer(&gate->required, g_hash_table_unref);
    g_clear_pointer(&gate->skips, g_ptr_array_unref);
    g_clear_pointer(&gate->flakes, g_ptr_array_unref);
}

bool gate_skips(const Gate *gate, const char *id)
{
    return patterns_match(gate->skips, id);
}

static bool is_failure_word(const char *word)
{
    return word && g_strv_contains((const char *const[]){"Fail", "Crash", "Timeout", NULL}, word);
}

bool gate_is_surprised(const Gate *gate, const char *id, Status status)
{
    return is_failure_word(baseline_word(status)) && !gate_judge(gate, id, status);
}

const char *gate_judge(const Gate *gate, const char *id, Status status)
{
    const char *expected = g_hash_table_lookup(gate->expected, id);
    const char *got = baseline_word(status);
    bool as_expected = g_strcmp0(expected, got) == 0;
    if (status == STATUS_FLAKE)
        return as_expected || patterns_match(gate->flakes, id) ? "known-flake" : NULL;
    if (is_failure_word(got))
        return as_expected ? "expected-failure" : NULL;
    if (g_str_equal(got, "Pass"))
        return is_failure_word(expected) && !patterns_match(gate->flakes, id) ? "unexpected-pass"
                                                                              : NULL;
    bool required = gate->required && g_hash_table_contains(gate->required, id);
    if (!required)
        return NULL;
    return as_expected ? "expected-failure" : "required";
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *gate_baseline(const json_t *cases)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, true);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        const char *gate = json_text_at(entry, "gate");
        const char *id = json_text_at(entry, "id");
        Status status = STATUS_ERROR;
        status_from_name(json_text_at(entry, "status"), &status);
        if (g_str_equal(gate, "unexpected-pass"))
            g_ptr_array_add(lines, g_strdup_printf("# %s,UnexpectedPass\n", id));
        else if (*gate || status == STATUS_FLAKE || is_failure_word(baseline_word(status)))
            g_ptr_array_add(lines, g_strdup_printf("%s,%s\n", id, baseline_word(status)));
    }
    g_ptr_array_sort(lines, by_text);
    return g_strjoinv("", (char **)lines->pdata);
}
