#include "tests/bench/input/arrays/support.h"

void run_python(const char *first_argument, const char *second_argument)
{
    const char *command[] = {PYTHON, first_argument, second_argument, NULL};
    int status = -1;
    g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status,
                 NULL);
    cr_assert_eq(status, 0, "%s failed; it needs NumPy and Pillow", PYTHON);
}

GBytes *read_whole(const char *path)
{
    char *content = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(path, &content, &size, NULL), "%s", path);
    return g_bytes_new_take(content, size);
}

void assert_refusal(GError *error, const char *phrase)
{
    cr_assert(error, "accepted, not refused with \"%s\"", phrase);
    cr_assert(g_error_matches(error, ARRAY_FILE_ERROR, 0), "%s", error->message);
    cr_assert(strstr(error->message, phrase), "%s", error->message);
    cr_assert(strstr(error->message, "; "), "no advice in: %s", error->message);
    cr_assert_null(strchr(error->message, '\n'));
    g_error_free(error);
}
