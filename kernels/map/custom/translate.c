// Takes a user's text through the stages of front_end/, and reads compilers' logs back in its
// terms.
#include "kernels/map/custom/custom.h"
#include "kernels/map/custom/front_end/tokens.h"

// The user's first line has this number plus 1, which tells it apart in any compiler's log.
enum { USER_LINE_BASE = 1000000 };

static GArray *preprocessed(const char *text, GError **error)
{
    g_autoptr(GArray) tokens = tokens_read(text, error);
    return tokens ? tokens_preprocess(tokens, error) : NULL;
}

static bool has_word(const GArray *tokens, const char *word, unsigned *line)
{
    for (const Token *token = token_at(tokens, 0); token->text; token++) {
        if (token_is(token, word)) {
            *line = token->line;
            return true;
        }
    }
    return false;
}

// Checked here, or the error would be at the wrapper's call.
static bool check_thread(const GArray *tokens, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Token *token = token_at(tokens, 0); token->text; token++)
        g_string_append_printf(text, " %s", token->text);
    Token place = {.line = 1};
    has_word(tokens, name_with_prefix("thread"), &place.line);
    g_autofree char *pattern = g_strdup_printf(" void %s \\( (const )?(in )?ivec3 (\\w+ )?\\) \\{",
                                               name_with_prefix("thread"));
    return g_regex_match_simple(pattern, text->str, G_REGEX_RAW, 0) ||
           token_error(&place, error, "the kernel has no function void thread(ivec3 p)");
}

bool kernel_translate(UserKernel *kernel, GError **error)
{
    g_autoptr(GArray) tokens = preprocessed(kernel->text, error);
    g_autoptr(GString) reset = g_string_new(NULL);
    if (!tokens || !tokens_rename(tokens, error) || !tokens_initialise(tokens, reset, error) ||
        !check_thread(tokens, error) || !tokens_reconcile(tokens, error)) {
        if (error)
            g_prefix_error(error, "%s:%d: ", kernel->path, (*error)->code);
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#line %u\n", USER_LINE_BASE + token_at(tokens, 0)->line);
    tokens_print(token_at(tokens, 0), token_at(tokens, tokens->len), text);
    g_string_append_printf(text, "\nvoid kernel_reset_globals() { %s}\n", reset->str);
    kernel->glsl = g_intern_string(text->str);
    kernel->has_loop = g_regex_match_simple("\\b(for|while)\\b", kernel->glsl, G_REGEX_RAW, 0);
    return true;
}

char *kernel_refuse_name(const char *name, bool is_input)
{
    if (is_keyword(name))
        return g_strdup_printf("%s is a keyword of GLSL; choose another name", name);
    // A call with integers could mean either.
    if (is_input && is_built_in_function(name))
        return g_strdup_printf("%s is a function of GLSL; choose another name for the input", name);
    return NULL;
}

bool kernel_texts_agree(const char *a, const char *b)
{
    g_autoptr(GArray) first = preprocessed(a, NULL);
    g_autoptr(GArray) second = preprocessed(b, NULL);
    bool same = first && second && first->len == second->len;
    for (unsigned i = 0; same && i < first->len; i++)
        same = token_at(first, i)->text == token_at(second, i)->text;
    return same;
}

char *kernel_locate_errors(const UserKernel *kernel, const char *log)
{
    // Such as 0:1000003(7) from Mesa, 0(1000003) from NVIDIA, and name:1000003 from glslang. Later
    // errors mostly follow from the first.
    g_autoptr(GRegex) place = g_regex_new(
        "[:(](1\\d{6})\\b(?>\\(\\d+\\)|\\))?+[ :]*+(?!warning)(.*)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(place, log, 0, &match))
        return NULL;
    g_autofree char *digits = g_match_info_fetch(match, 1);
    g_autofree char *message = g_match_info_fetch(match, 2);
    g_autofree char *plain = text_without_prefixes(message);
    guint64 lines = 1;
    for (const char *c = kernel->text; *c; c++)
        lines += *c == '\n';
    // An unfinished last declaration is noticed only in the code that follows.
    return g_strdup_printf("%s:%" G_GUINT64_FORMAT ": %s", kernel->path,
                           MIN(g_ascii_strtoull(digits, NULL, 10) - USER_LINE_BASE, lines),
                           g_strchomp(plain));
}

char *kernel_locate_link_error(const UserKernel *kernel, const char *log)
{
    g_autofree char *plain = text_without_prefixes(log);
    g_autoptr(GRegex) call = g_regex_new("\\w+(?=\\()", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *function =
        g_regex_match(call, plain, 0, &match) ? g_match_info_fetch(match, 0) : g_strdup("thread");
    g_autoptr(GArray) tokens = preprocessed(kernel->text, NULL);
    unsigned line = 1;
    has_word(tokens, function, &line);
    // Leaves one line, without the stage, the shader's name or the codes of parameters' types.
    g_autoptr(GRegex) noise =
        g_regex_new("(\\s|GLSL:|Linking compute stage:|\\(\\w\\S*)+", G_REGEX_RAW, 0, NULL);
    g_autofree char *message =
        g_strstrip(g_regex_replace_literal(noise, plain, -1, 0, " ", 0, NULL));
    return g_strdup_printf("%s:%u: %s", kernel->path, line, message);
}
