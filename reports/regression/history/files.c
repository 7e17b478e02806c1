// The files of a history: lines of tab-separated fields, the first of which names the line.
// Files are named for their contents and never changed, so writers and git merges cannot collide.
#include "reports/formats/formats.h"
#include "reports/regression/history/model.h"
#include "reports/regression/phases.h"

#include <math.h>

enum { STORED_DIGITS = 5, NAME_HASH_LENGTH = 16 };
enum { CASE_ID = 1, CASE_BACKEND, CASE_STATUS, CASE_CONDITIONS, CASE_PLAN, CASE_TIMES };

// The times are stored in the order of Phase.
enum { CASE_FIELDS = CASE_TIMES + MAIN_PHASE_COUNT };

#define SUFFIX ".tsv"
#define malformed(error, ...)                                                                      \
    (g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_MALFORMED, __VA_ARGS__), false)

static GString *start_file(void)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "format\t%d\n", HISTORY_FORMAT);
    return text;
}

// Takes `text`. The last line shows that the file is whole.
static bool save_file(const char *folder, const char *subfolder, const char *prefix, GString *text,
                      GError **error)
{
    g_string_append(text, "end\n");
    g_autofree char *path = g_build_filename(folder, subfolder, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    g_autofree char *name = g_strdup_printf("%s%.*s" SUFFIX, prefix, NAME_HASH_LENGTH, hash);
    return write_output(path, name, text, error);
}

// ISO 8601, in UTC unless it says otherwise; a day alone means its start.
static GDateTime *parse_date(const char *text)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autofree char *midnight = g_strconcat(text, "T00:00:00", NULL);
    g_autoptr(GDateTime) date =
        g_date_time_new_from_iso8601(strpbrk(text, "T ") ? text : midnight, utc);
    return date ? g_date_time_to_utc(date) : NULL;
}

static void append_case(GString *text, const Result *result)
{
    g_string_append_printf(text, "case\t%s\t%s\t%s\t", result->key.id,
                           backend_names[result->key.backend],
                           STATUS_NAMES[result->outcome.status]);
    if (result_is_timed(result))
        g_string_append_printf(text, "%s %s", result->outcome.input_hash, result->outcome.cache);
    g_string_append_printf(text, "\t%s", result->outcome.plan_hash);
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
        g_string_append_printf(text, "\t%s",
                               text_number(result_phase_ms(result, phase), STORED_DIGITS).text);
    g_string_append_c(text, '\n');
    if (*result->input_name)
        g_string_append_printf(text, "input\t%s\t%s\n", result->key.id, result->input_name);
    if (result->outcome.predicted_ms > 0)
        g_string_append_printf(text, "predicted\t%s\t%s\n", result->key.id,
                               text_number(result->outcome.predicted_ms, STORED_DIGITS).text);
}

static bool add_testbed(const char *folder, const Testbed *testbed, const char *commit,
                        const char *date_text, GError **error)
{
    g_autoptr(GDateTime) date = parse_date(date_text);
    if (!date)
        return malformed(error, "'%s' is not a date; give --date as 2030-01-31T12:00:00Z",
                         date_text);
    if (!*commit || strchr(commit, ' '))
        return malformed(error, "'%s' cannot label a run; give --commit as one word", commit);
    g_autofree char *exact = g_date_time_format_iso8601(date);
    GString *text = start_file();
    g_string_append_printf(text, "commit\t%s\ndate\t%s\nstarted\t%s\nhost\t%s\n", commit, exact,
                           testbed->started, testbed->host);
    for (ApiId api = 0; api < API_COUNT; api++) {
        const DeviceRecord *device = testbed->devices[api];
        if (device)
            g_string_append_printf(text, "device\t%s\t%s, %s limits\t%s\n", api_names[api],
                                   device->name, device->limits, device->driver);
    }
    for (EACH(const Result, result, testbed->cases))
        append_case(text, result);
    g_autofree char *prefix = g_date_time_format(date, "%Y%m%dT%H%M%SZ-");
    return save_file(folder, "runs", prefix, text, error);
}

bool history_add(const char *folder, const Results *results, const char *commit, const char *date,
                 GError **error)
{
    for (EACH(const Testbed, testbed, results->testbeds))
        if (testbed->is_check || testbed->partial)
            return malformed(error, "a history takes finished results of `run`, and these are %s",
                             testbed->is_check ? "from `check`" : "partial: use `run --resume`");
    g_autoptr(Arena) arena = arena_new();
    for (EACH(const Testbed, testbed, results->testbeds))
        if (!add_testbed(folder, testbed, commit ? arena_line(arena, commit) : testbed->commit,
                         date ? arena_line(arena, date) : testbed->started, error))
            return false;
    return true;
}

bool history_write_acceptance(const char *folder, Acceptance acceptance, GError **error)
{
    GString *text = start_file();
    g_string_append_printf(text, "accept\t%s\t%s\t%s\n", acceptance.commit, acceptance.glob,
                           acceptance.reason);
    return save_file(folder, "accepted", "", text, error);
}

// An empty field is an unknown time.
static bool read_ms(const char *field, double *ms)
{
    char *end = NULL;
    double value = g_ascii_strtod(field, &end);
    *ms = value > 0 ? value : NAN;
    return !*end && value >= 0 && isfinite(value);
}

static bool read_case(Arena *arena, char **fields, HistoryRun *run)
{
    Reading reading = {.run = run,
                       .id = arena_line(arena, fields[CASE_ID]),
                       .plan_hash = arena_line(arena, fields[CASE_PLAN]),
                       .conditions = arena_line(arena, fields[CASE_CONDITIONS]),
                       .input_name = "",
                       .predicted_ms = NAN};
    bool valid = name_find(backend_names, fields[CASE_BACKEND], &reading.backend) &&
                 name_find(STATUS_NAMES, fields[CASE_STATUS], &reading.status);
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
        valid &= read_ms(fields[CASE_TIMES + phase], &reading.ms[phase]);
    g_ptr_array_add(run->readings, arena_copy(arena, &reading, sizeof reading));
    return valid;
}

// For a line that follows that of its case; NULL if it does not.
static Reading *reading_above(const HistoryRun *run, const char *id)
{
    Reading *reading = run->readings->len ? run->readings->pdata[run->readings->len - 1] : NULL;
    return reading && g_str_equal(reading->id, id) ? reading : NULL;
}

static bool read_date(Arena *arena, const char *field, HistoryRun *run)
{
    g_autoptr(GDateTime) date = parse_date(field);
    if (!date)
        return false;
    run->date = arena_take(arena, g_date_time_format(date, "%F %T.%f"));
    run->day = arena_take(arena, g_date_time_format(date, "%F"));
    return true;
}

// Lines of other kinds are passed over, so that a later version can add some.
static bool read_line(History *history, char *line, HistoryRun *run)
{
    Arena *arena = history->arena;
    char *fields[CASE_FIELDS];
    size_t count = 0;
    while (line && count < CASE_FIELDS)
        fields[count++] = strsep(&line, "\t");
    if (count == 0 || g_str_equal(fields[0], "case"))
        return count == CASE_FIELDS && read_case(arena, fields, run);
    for (size_t i = count; i < CASE_FIELDS; i++)
        fields[i] = "";

    if (g_str_equal(fields[0], "commit")) {
        run->commit = arena_line(arena, fields[1]);
    } else if (g_str_equal(fields[0], "host")) {
        run->host = arena_line(arena, fields[1]);
    } else if (g_str_equal(fields[0], "started")) {
        run->started = arena_line(arena, fields[1]);
    } else if (g_str_equal(fields[0], "date")) {
        return read_date(arena, fields[1], run);
    } else if (g_str_equal(fields[0], "device")) {
        ApiId api = 0;
        if (!name_find(api_names, fields[1], &api))
            return false;
        run->devices[api] = arena_line(arena, fields[2]);
        run->drivers[api] = arena_line(arena, fields[3]);
    } else if (g_str_equal(fields[0], "predicted")) {
        Reading *reading = reading_above(run, fields[1]);
        return reading && read_ms(fields[2], &reading->predicted_ms);
    } else if (g_str_equal(fields[0], "input") && reading_above(run, fields[1])) {
        reading_above(run, fields[1])->input_name = arena_line(arena, fields[2]);
    } else if (g_str_equal(fields[0], "accept")) {
        Acceptance acceptance = {.commit = arena_line(arena, fields[1]),
                                 .glob = arena_line(arena, fields[2]),
                                 .reason = arena_line(arena, fields[3])};
        g_ptr_array_add(history->acceptances, arena_copy(arena, &acceptance, sizeof acceptance));
    }
    return true;
}

static bool read_file(History *history, const char *path, HistoryRun *run, GError **error)
{
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(path, &contents, NULL, error))
        return false;
    char *text = contents + text_mark_length(contents);
    guint64 format =
        g_str_has_prefix(text, "format\t") ? g_ascii_strtoull(strchr(text, '\t'), NULL, 10) : 0;
    if (format > HISTORY_FORMAT) {
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_NEWER_FORMAT,
                    "%s has history format %" G_GUINT64_FORMAT
                    ", and this gpgpu-bench reads format %d; use a newer gpgpu-bench",
                    run->file, format, HISTORY_FORMAT);
        return false;
    }
    if (format != HISTORY_FORMAT || !g_str_has_suffix(g_strchomp(text), "\nend"))
        return malformed(error, "%s is cut short, or is no history file; restore or remove it",
                         run->file);
    size_t number = 1;
    for (char *rest = text; rest; number++) {
        char *line = strsep(&rest, "\n");
        // Git may check the file out with carriage returns.
        line[strcspn(line, "\r")] = '\0';
        if (!read_line(history, line, run))
            return malformed(error, "%s: line %zu is damaged; restore or remove the file",
                             run->file, number);
    }
    return run->readings->len == 0 || (run->commit && run->date) ||
           malformed(error, "%s has no commit or no date; restore or remove it", run->file);
}

static bool read_folder(History *history, const char *subfolder, GError **error)
{
    g_autofree char *folder = g_build_filename(history->folder, subfolder, NULL);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        // A file that is still being written has another ending.
        if (!g_str_has_suffix(name, SUFFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        HistoryRun *run = arena_alloc(history->arena, 1, sizeof *run);
        *run = (HistoryRun){.file = arena_line(history->arena, path),
                            .started = "",
                            .host = "",
                            .readings = arena_list(history->arena)};
        if (!read_file(history, path, run, error))
            return false;
        if (run->readings->len > 0)
            g_ptr_array_add(history->runs, run);
    }
    return listing != NULL;
}

static int by_date(const void *left, const void *right)
{
    const HistoryRun *a = *(const HistoryRun *const *)left;
    const HistoryRun *b = *(const HistoryRun *const *)right;
    int order = strcmp(a->date, b->date);
    order = order ? order : strcmp(a->started, b->started);
    return order ? order : strcmp(a->file, b->file);
}

bool history_read_files(History *history, GError **error)
{
    if (!read_folder(history, "runs", error) || !read_folder(history, "accepted", error))
        return false;
    g_ptr_array_sort(history->runs, by_date);
    return history->runs->len > 0 ||
           malformed(error, "%s holds no runs; `gpgpu-bench history add` adds one",
                     history->folder);
}
