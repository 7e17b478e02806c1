// The integer expressions of #if and #elif.
#include "backends/glsl/tokens.h"

#include <stdint.h>

enum { MAX_DEPTH = 256 };

typedef struct {
    const Token *next;
    const Token *undefined; // the first name that was needed and is no macro
    unsigned depth;
    bool malformed;
} Reader;

typedef struct {
    const char *symbol;
    unsigned precedence; // 0 if it is no binary operator
    int64_t value;
} Operation;

// Values are kept to 32 bits, so nothing overflows 64.
static Operation apply(const Token *token, int64_t a, int64_t b)
{
    const Operation operations[] = {
        {"||", 1, a || b},        {"&&", 2, a && b},        {"|", 3, a | b},
        {"^", 4, a ^ b},          {"&", 5, a & b},          {"==", 6, a == b},
        {"!=", 6, a != b},        {"<", 7, (a < b)},        {">", 7, (a > b)},
        {"<=", 7, a <= b},        {">=", 7, a >= b},        {"<<", 8, (uint32_t)a << (b & 31)},
        {">>", 8, a >> (b & 31)}, {"+", 9, a + b},          {"-", 9, a - b},
        {"*", 10, a * b},         {"/", 10, b ? a / b : 0}, {"%", 10, b ? a % b : 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        if (token_is(token, operations[i].symbol))
            return operations[i];
    return (Operation){0};
}

static bool take(Reader *reader, const char *text)
{
    bool found = token_is(reader->next, text);
    reader->next += found;
    return found;
}

static int64_t read_binary(Reader *reader, unsigned min_precedence, bool needed);

static int64_t read_leaf(Reader *reader, bool needed)
{
    const Token *token = reader->next++;
    if (token_is_word(token)) {
        reader->undefined = needed && !reader->undefined ? token : reader->undefined;
        return 0;
    }
    char *end = NULL;
    guint64 value = g_ascii_strtoull(token->text, &end, 0);
    reader->malformed |= value > UINT32_MAX || (*end && g_ascii_strcasecmp(end, "u") != 0);
    return (int32_t)value;
}

static int64_t read_unary(Reader *reader, bool needed)
{
    int64_t value = 0;
    if (++reader->depth > MAX_DEPTH || !reader->next->text) {
        reader->malformed = true;
    } else if (take(reader, "(")) {
        value = read_binary(reader, 1, needed);
        reader->malformed |= !take(reader, ")");
    } else if (take(reader, "!")) {
        value = !read_unary(reader, needed);
    } else if (take(reader, "~")) {
        value = ~read_unary(reader, needed);
    } else if (take(reader, "-")) {
        value = (int32_t)-read_unary(reader, needed);
    } else {
        value = take(reader, "+") ? read_unary(reader, needed) : read_leaf(reader, needed);
    }
    reader->depth--;
    return value;
}

// What && or || passes over is not `needed`, and may be undefined.
static int64_t read_binary(Reader *reader, unsigned min_precedence, bool needed)
{
    int64_t left = read_unary(reader, needed);
    for (unsigned precedence;
         (precedence = apply(reader->next, 0, 0).precedence) >= min_precedence;) {
        const Token *op = reader->next++;
        bool decided = token_is(op, left ? "||" : "&&");
        int64_t right = read_binary(reader, precedence + 1, needed && !decided);
        reader->malformed |= needed && (token_is(op, "/") || token_is(op, "%")) && right == 0;
        left = (int32_t)apply(op, left, right).value;
    }
    return left;
}

bool tokens_evaluate(const Token *directive, const GArray *expression, bool *value, GError **error)
{
    Reader reader = {.next = token_at(expression, 0)};
    *value = read_binary(&reader, 1, true) != 0;
    if (reader.undefined)
        return token_error(directive, error, "#%s needs %s, which no #define gives",
                           directive->text, reader.undefined->text);
    return (!reader.malformed && !reader.next->text) ||
           token_error(directive, error, "#%s needs an integer expression", directive->text);
}
