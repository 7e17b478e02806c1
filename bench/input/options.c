#include "bench/input/options.h"

#include "backends/glsl/intern.h"
#include "bench/errors.h"

#include <stdio.h>

static void append(GStrv *list, GStrv more)
{
    static GSList *kept;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (*list)
        g_strv_builder_addv(builder, (const char **)*list);
    g_strv_builder_addv(builder, (const char **)more);
    *list = g_strv_builder_end(builder);
    kept = g_slist_prepend(kept, *list);
}

static void append_parts(GStrv *list, const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple(" *, *", text, G_REGEX_RAW, 0);
    append(list, parts[0] ? parts : (char *[]){"", NULL});
}

// `word` is the option as it was typed, long or short.
static gboolean store(const char *word, const char *text, void *table, GError **error)
{
    const Option *option = table;
    while (word[1] == '-' ? !g_str_equal(word + 2, option->name) : word[1] != option->letter)
        option++;
    const char *earlier = option->value ? *option->value : NULL;
    earlier = option->once && *option->values ? **option->values : earlier;
    if (earlier && !g_str_equal(earlier, text))
        return usage_error(error, "--%s takes one value, but was given both '%s' and '%s'",
                           option->name, earlier, text);
    if (option->flag)
        *option->flag = true;
    else if (option->value)
        *option->value = intern(text);
    else if (option->list)
        append_parts(option->list, text);
    else if (option->in_order)
        append(option->in_order, (char *[]){(char *)word, (char *)text, NULL});
    else
        append(option->values, (char *[]){(char *)text, NULL});
    return true;
}

void options_add(GOptionContext *context, const char *title, const Option *options)
{
    size_t count = 0;
    while (options[count].name)
        count++;
    GOptionGroup *group =
        g_option_group_new(title, title, "", g_memdup2(options, count * sizeof *options), g_free);
    for (const Option *option = options; option->name; option++) {
        const GOptionEntry entry = {
            .long_name = option->name,
            .short_name = option->letter,
            // As a file's name, a value reaches us unchanged whatever the locale.
            .flags = option->flag ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
            .arg = G_OPTION_ARG_CALLBACK,
            .arg_data = G_GNUC_EXTENSION(void *) store,
            .description = option->help,
            .arg_description = option->hint,
        };
        g_option_group_add_entries(group, (GOptionEntry[]){entry, G_OPTION_ENTRY_NULL});
    }
    g_option_context_add_group(context, group);
}

void options_spell(const Option *options, GStrvBuilder *words)
{
    for (const Option *option = options; option->name; option++) {
        g_autofree char *name = g_strconcat("--", option->name, NULL);
        const GStrv *list = option->list ? option->list : option->values;
        if (option->flag && *option->flag)
            g_strv_builder_add(words, name);
        if (option->value && *option->value)
            g_strv_builder_add_many(words, name, *option->value, NULL);
        if (option->in_order && *option->in_order && g_str_equal(**option->in_order, name))
            g_strv_builder_addv(words, (const char **)*option->in_order);
        for (GStrv item = list ? *list : NULL; item && *item; item++)
            g_strv_builder_add_many(words, name, *item, NULL);
    }
}

GOptionContext *new_option_context(const char *parameters, const char *summary,
                                   const char *examples)
{
    GOptionContext *context = g_option_context_new(parameters);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, examples);
    // GLib's own --help would hide the groups, and turn its ellipsis into "?" in the C locale.
    g_option_context_set_help_enabled(context, false);
    return context;
}

bool parse_arguments(GOptionContext *context, GStrv arguments, GStrv *rest, GError **error)
{
    bool help = false;
    options_add(context, "Help:",
                (Option[]){{"help", .help = "Show this help", .letter = 'h', .flag = &help}, {0}});
    g_auto(GStrv) words = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &words, error)) {
        g_prefix_error(error, "see `%s --help`: ", g_get_prgname());
        return false;
    }
    if (help) {
        g_autofree char *text = g_option_context_get_help(context, false, NULL);
        fputs(text, stdout);
        exit(EXIT_OK);
    }
    if (rest)
        append(rest, words + 1);
    return rest || !words[1] ||
           usage_error(error, "unexpected argument '%s'; see `%s --help`", words[1],
                       g_get_prgname());
}

bool refuse_unused(const char *name, const char *why, GError **error)
{
    return usage_error(error, "--%s applies to none of the selected cases: %s", name, why);
}
