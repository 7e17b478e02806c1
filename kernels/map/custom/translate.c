// Takes a user's text through the stages of front_end/, and reads compilers' logs back in its
// terms.
#include "backends/glsl/gaps.h"
#include "backends/glsl/intern.h"
#include "backends/source.h"
#include "kernels/map/custom/front_end/stages.h"
#include "kernels/map/custom/pass.h"

// Each pass's lines count on from another multiple of this, which tells them apart in any
// compiler's log.
enum { USER_LINE_BASE = 1000000 };

// The first line with `word`, or else 1.
static unsigned line_of(const GArray *tokens, const char *word)
{
    for (const Token *token = token_at(tokens, 0); token->text; token++)
        if (token_is(token, word))
            return token->line;
    return 1;
}

// Checked here, or the error would be at the wrapper's call.
static bool check_thread(const GArray *tokens, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Token *token = token_at(tokens, 0); token->text; token++)
        g_string_append_printf(text, " %s", token->text);
    Token place = {.line = line_of(tokens, name_with_prefix("thread"))};
    g_autofree char *pattern = g_strdup_printf(" void %s \\( (const )?(in )?ivec3 (\\w+ )?\\) \\{",
                                               name_with_prefix("thread"));
    return g_regex_match_simple(pattern, text->str, G_REGEX_RAW, 0) ||
           token_error(&place, error, "the kernel has no function void thread(ivec3 p)");
}

static void append_opening(const UserPass *pass, GString *text)
{
    g_autoptr(GArray) tokens = tokens_read(pass->text, NULL);
    g_auto(GStrv) lines = g_strsplit(token_at(tokens, 0)->gap, "\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strchug(*line))
            g_string_append_printf(text, OPENING "%s\n", *line + strlen("//"));
}

static bool translate_pass(UserPass *pass, unsigned line_base, GError **error)
{
    g_autoptr(GArray) tokens = tokens_preprocess(pass->text, error);
    g_autoptr(GString) reset = g_string_new(NULL);
    if (!tokens || !tokens_rename(tokens, error) || !tokens_initialise(tokens, reset, error) ||
        !check_thread(tokens, error) || !tokens_reconcile(tokens, error)) {
        if (error)
            g_prefix_error(error, "%s:%d: ", pass->path, (*error)->code);
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    append_opening(pass, text);
    g_string_append_printf(text, "\n#line %u\n", line_base + token_at(tokens, 0)->line);
    tokens_print(token_at(tokens, 0), token_at(tokens, tokens->len), text);
    g_string_append_printf(text, "\n\nvoid kernel_reset_globals() { %s}\n", reset->str);
    pass->glsl = intern(text->str);
    pass->has_loop = shader_uses(pass->glsl, "for") || shader_uses(pass->glsl, "while");
    return true;
}

bool kernel_translate(UserKernel *kernel, GError **error)
{
    for (unsigned i = 0; i < kernel->pass_count; i++)
        if (!translate_pass(&kernel->passes[i], (i + 1) * USER_LINE_BASE, error))
            return false;
    return true;
}

char *kernel_refuse_name(const char *name, bool is_called)
{
    if (is_keyword(name))
        return g_strdup_printf("%s is a keyword of GLSL; choose another name", name);
    // A call with integers could mean either.
    if (is_called && is_built_in_function(name))
        return g_strdup_printf(
            "%s is a function of GLSL; choose another name for an array that is read", name);
    return NULL;
}

bool kernel_texts_agree(const char *a, const char *b)
{
    g_autoptr(GArray) first = tokens_preprocess(a, NULL);
    g_autoptr(GArray) second = tokens_preprocess(b, NULL);
    bool same = first && second && first->len == second->len;
    for (unsigned i = 0; same && i < first->len; i++)
        same = token_at(first, i)->text == token_at(second, i)->text;
    return same;
}

char *kernel_locate_errors(const UserKernel *kernel, const char *log)
{
    // Such as 0:1000003(7) from Mesa, 0(1000003) from NVIDIA, and name:1000003 from glslang. Later
    // errors mostly follow from the first.
    g_auto(GStrv) parts = g_regex_split_simple(
        "[:(]([1-9]\\d{6,7})\\b(?>\\(\\d+\\)|\\))?+[ :]*+(?!warning)(.*)", log, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 3) // what comes before, the line, and the message
        return NULL;
    guint64 line = g_ascii_strtoull(parts[1], NULL, 10);
    const UserPass *pass = &kernel->passes[MIN(line / USER_LINE_BASE, kernel->pass_count) - 1];
    g_autofree char *plain = text_without_prefixes(parts[2]);
    guint64 lines = 1;
    for (const char *c = pass->text; *c; c++)
        lines += *c == '\n';
    // An unfinished last declaration is noticed only in the code that follows.
    return g_strdup_printf("%s:%" G_GUINT64_FORMAT ": %s", pass->path,
                           MIN(line % USER_LINE_BASE, lines), g_strchomp(plain));
}

// For a log without lines: at the first function that it names.
static char *locate_link_error(const UserPass *pass, const char *log)
{
    g_autofree char *plain = text_without_prefixes(log);
    g_auto(GStrv) around_call = g_regex_split_simple("(\\w+)\\(", plain, G_REGEX_RAW, 0);
    g_autoptr(GArray) tokens = tokens_preprocess(pass->text, NULL);
    unsigned line = line_of(tokens, g_strv_length(around_call) > 1 ? around_call[1] : "thread");
    // Leaves one line, without the stage, the shader's name or the codes of parameters' types.
    g_autoptr(GRegex) noise =
        g_regex_new("(\\s|GLSL:|Linking compute stage:|\\(\\w\\S*)+", G_REGEX_RAW, 0, NULL);
    g_autofree char *message =
        g_strstrip(g_regex_replace_literal(noise, plain, -1, 0, " ", 0, NULL));
    return g_strdup_printf("%s:%u: %s", pass->path, line, message);
}

char *kernel_errors(const UserKernel *kernel)
{
    // Sizes are constants, so those of a sweep get an ordinary value.
    Problem problem = {.n = 1 << 12, .kernel = kernel};
    for (unsigned i = 0; i < kernel->pass_count; i++) {
        Pass pass = pass_new(&problem, i, 0);
        g_autofree char *body = pass_source(&pass, "map/custom/check.glsl");
        g_autofree char *source = g_strconcat("#version 310 es\n", body, NULL);
        g_autofree char *log = source_errors(source);
        char *located = log ? kernel_locate_errors(kernel, log) : NULL;
        if (log)
            return located ? located : locate_link_error(&kernel->passes[i], log);
    }
    return NULL;
}
