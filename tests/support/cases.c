#include "tests/support/cases.h"

#include "bench/cases/case_filter.h"
#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"

static Device *devices[API_COUNT];

// `level` is NULL for `run`.
static GArray *choose(const char *options, const Level *level, GError **error)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GOptionContext) context = new_option_context(NULL, NULL, NULL);
    selection_options(context, &selection);
    g_autofree char *line = g_strconcat("command ", options, NULL);
    g_auto(GStrv) words = NULL;
    cr_assert(g_shell_parse_argv(line, NULL, &words, NULL));
    if (!parse_arguments(context, words, NULL, error) || !selection_read(&selection, error))
        return NULL;

    GArray *cases = level ? check_matrix(&selection, NULL, *level, error)
                          : run_matrix(&selection, SOFTWARE_SWEEP_END, error);
    if (cases)
        selection_shard(&selection, cases);
    return cases;
}

static GArray *must_choose(const char *options, const Level *level)
{
    GError *error = NULL;
    GArray *cases = choose(options, level, &error);
    if (!cases)
        cr_assert_fail("%s: %s", options, error->message);
    return cases;
}

GArray *try_run_cases(const char *options, GError **error)
{
    return choose(options, NULL, error);
}

GArray *run_cases(const char *options)
{
    return must_choose(options, NULL);
}

GArray *check_cases(const char *options, Level level)
{
    return must_choose(options, &level);
}

char *joined_ids(const GArray *cases)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(case_at(cases, i));
        g_string_append_printf(text, "%s\n", id);
    }
    return g_string_free(text, false);
}

bool is_built(BackendId backend)
{
    return api_get(backend_api(backend)) != NULL;
}

Device *open_device(ApiId api, DeviceOptions options)
{
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(DeviceInfo));
    api_get(api)->enumerate(found);
    cr_assert_gt(found->len, 0, "%s", api_remedy(api));
    options.index = g_array_index(found, DeviceInfo, 0).index;
    GError *error = NULL;
    Device *device = api_get(api)->open(&options, &error);
    if (!device)
        cr_assert_fail("%s", error->message);
    return device;
}

Device *device_for(BackendId backend)
{
    ApiId api = backend_api(backend);
    if (!devices[api])
        devices[api] = open_device(api, (DeviceOptions){0});
    return devices[api];
}

void close_devices(void)
{
    dataset_forget();
    for (ApiId api = 0; api < API_COUNT; api++)
        g_clear_pointer(&devices[api], device_close);
}

Status run_case(CaseRun *run)
{
    if (case_run_prepare(run) && case_run_check_first(run))
        case_run_check_last(run, true);
    // Spinning threads would slow the software drivers.
    if (run->device->api->rest)
        run->device->api->rest();
    return run->status;
}

void expect_error(GError **error, const char *phrase)
{
    const char *message = *error ? (*error)->message : "no error";
    cr_expect(strstr(message, phrase), "wanted \"%s\", got \"%s\"", phrase, message);
    g_clear_error(error);
}
