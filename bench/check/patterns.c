#include "bench/check/patterns.h"

#include "bench/errors.h"

typedef struct {
    char *glob;
    GRegex *regex; // NULL if the text is only a glob
} Pattern;

static void pattern_free(void *data)
{
    Pattern *pattern = data;
    g_clear_pointer(&pattern->regex, g_regex_unref);
    g_free(pattern->glob);
    g_free(pattern);
}

GPtrArray *patterns_new(void)
{
    return g_ptr_array_new_with_free_func(pattern_free);
}

static void add(GPtrArray *patterns, const char *glob, GRegex *regex)
{
    Pattern *pattern = g_new(Pattern, 1);
    *pattern = (Pattern){g_strdup(glob), regex};
    g_ptr_array_add(patterns, pattern);
}

bool patterns_add(GPtrArray *patterns, const char *text, GError **error)
{
    // GLib aborts on such a glob.
    if (!g_utf8_validate(text, -1, NULL))
        return usage_error(error, "the pattern is not UTF-8 text; save it as that");
    g_autoptr(GError) invalid = NULL;
    GRegex *regex = g_regex_new(text, G_REGEX_CASELESS | G_REGEX_RAW, 0, &invalid);
    if (!regex && !strpbrk(text, "*?"))
        return usage_error(error, "%s", invalid->message);
    add(patterns, text, regex);
    return true;
}

void patterns_add_literal(GPtrArray *patterns, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    add(patterns, valid, NULL);
}

bool patterns_match(const GPtrArray *patterns, const char *text)
{
    for (unsigned i = 0; i < patterns->len; i++) {
        const Pattern *pattern = patterns->pdata[i];
        if (g_pattern_match_simple(pattern->glob, text) ||
            (pattern->regex && g_regex_match(pattern->regex, text, 0, NULL)))
            return true;
    }
    return false;
}
