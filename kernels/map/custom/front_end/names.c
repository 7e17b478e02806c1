// Every word of a kernel that is not listed here is the user's own, and gets a prefix. So it cannot
// meet a wrapper's name, or reach what only one stage or one version of GLSL has.
#include "backends/glsl/intern.h"
#include "kernels/map/custom/front_end/stages.h"

#include <string.h>

// Each word has a space on both sides.
static const char basic_types[] =
    " bool int uint float bvec2 bvec3 bvec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 vec2 vec3 vec4"
    " mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 ";
static const char keywords[] =
    " break case const continue default do else false for highp if return struct switch true void"
    " while ";
// Those of GLSL ES 3.00, without texture lookups and derivatives.
static const char functions[] =
    " radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
    " pow exp log exp2 log2 sqrt inversesqrt"
    " abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step smoothstep"
    " isnan isinf floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat"
    " packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 packHalf2x16 unpackHalf2x16"
    " length distance dot cross normalize faceforward reflect refract"
    " matrixCompMult outerProduct transpose determinant inverse"
    " lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all not ";

static bool listed(const char *list, const char *word)
{
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    return strstr(list, spaced) != NULL;
}

bool is_basic_type(const char *word)
{
    return listed(basic_types, word);
}

bool is_keyword(const char *word)
{
    return listed(keywords, word) || is_basic_type(word);
}

bool is_built_in_function(const char *word)
{
    return listed(functions, word);
}

// A word that could be a swizzle stays as it is. No wrapper has such a global or macro.
const char *name_with_prefix(const char *name)
{
    size_t length = strlen(name);
    bool swizzle =
        length <= 4 && (strspn(name, "xyzw") == length || strspn(name, "rgba") == length ||
                        strspn(name, "stpq") == length);
    if (swizzle)
        return intern(name);
    // GLSL reserves two underscores in a row, so where they would meet, a 0 follows each.
    g_autoptr(GString) prefixed = g_string_new(name);
    bool doubled = *name == '_' || strstr(name, "__");
    if (doubled)
        g_string_replace(prefixed, "_", "_0", 0);
    return intern(g_string_prepend(prefixed, doubled ? "u0" : "u_")->str);
}

static gboolean restore_name(const GMatchInfo *match, GString *text, G_GNUC_UNUSED void *data)
{
    g_autofree char *prefixed = g_match_info_fetch(match, 0);
    g_autoptr(GString) name = g_string_new(prefixed + 2);
    if (prefixed[1] == '0')
        g_string_replace(name, "_0", "_", 0);
    g_string_append(text, name->str);
    return false;
}

char *text_without_prefixes(const char *text)
{
    g_autoptr(GRegex) name = g_regex_new("\\bu[_0]\\w+", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(name, text, -1, 0, 0, restore_name, NULL, NULL);
}

// Everything is highp already, so saying so changes nothing.
static void drop_highp(GArray *tokens)
{
    unsigned kept = 0;
    for (const Token *token = token_at(tokens, 0); token->text; token++) {
        if (token_is(token, "precision") && token_is(token + 1, "highp") && token[2].text &&
            token_is(token + 3, ";"))
            token += 3;
        else if (!token_is(token, "highp"))
            *token_at(tokens, kept++) = *token;
    }
    g_array_set_size(tokens, kept);
}

static bool check_symbol(const Token *token, GError **error)
{
    if (token_is(token, "\\"))
        return token_error(token, error,
                           "a backslash continues a line only if nothing follows it, not even a "
                           "space");
    gunichar character = g_utf8_get_char(token->text);
    return g_ascii_isdigit(*token->text) || strchr("+-*/%<>=!&|^~?:;,.()[]{}", *token->text) ||
           token_error(token, error, "GLSL ES 3.00 has no character U+%04X %s", character,
                       g_unichar_isgraph(character) ? token->text : "(invisible)");
}

// Of two words in a row, the first must be a keyword, a struct or a parameter's direction.
static bool check_word(const Token *token, GHashTable *structs, GError **error)
{
    if (g_str_has_prefix(token->text, "gl_"))
        return token_error(token, error,
                           "%s is not on every backend; thread's argument is the position",
                           token->text);
    if (!token_is_word(token + 1) || g_hash_table_contains(structs, token->text))
        return true;
    if (token_is(token, "precision") || token_is(token, "mediump") || token_is(token, "lowp"))
        return token_error(token, error,
                           "mediump and lowp differ between backends; a kernel is all highp");
    return token_error(token, error, "%s, before %s, is no type or qualifier that a kernel may use",
                       token->text, token[1].text);
}

bool tokens_rename(GArray *tokens, GError **error)
{
    drop_highp(tokens);
    g_autoptr(GHashTable) structs = g_hash_table_new(NULL, NULL);
    int brackets = 0;
    for (Token *token = token_at(tokens, 0); token->text; token++) {
        brackets += token_is(token, "(") - token_is(token, ")");
        if (token_is(token, "struct") && token_is_word(token + 1))
            g_hash_table_add(structs, (void *)token[1].text);
        if (!token_is_word(token)) {
            if (!check_symbol(token, error))
                return false;
            continue;
        }
        // Anywhere else, these words are free to be names.
        bool call = is_built_in_function(token->text) && token_is(token + 1, "(");
        bool direction =
            listed(" in out inout ", token->text) && brackets > 0 && token_is_word(token + 1);
        if (call || direction || is_keyword(token->text))
            continue;
        if (!check_word(token, structs, error))
            return false;
        token->text = name_with_prefix(token->text);
    }
    return true;
}
