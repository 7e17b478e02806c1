// The integer expressions of #if and #elif.
#include "kernels/map/custom/front_end/tokens.h"

#include <stdint.h>

enum { MAX_DEPTH = 256 };

// From the loosest binding to the tightest.
typedef enum {
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUAL,
    UNEQUAL,
    LESS,
    GREATER,
    AT_MOST,
    AT_LEAST,
    LEFT,
    RIGHT,
    PLUS,
    MINUS,
    TIMES,
    DIVIDE,
    REMAINDER,
    OPERATOR_COUNT
} Operator;

static const struct {
    const char *text;
    unsigned precedence;
} operators[OPERATOR_COUNT] = {
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
    {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
    {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10},
};

typedef struct {
    const Token *next;
    const Token *undefined; // the first name that was needed and is no macro
    unsigned depth;
    bool malformed;
} Reader;

// Values are kept to 32 bits, so nothing overflows 64.
static int64_t apply(Operator op, int64_t a, int64_t b)
{
    const int64_t results[OPERATOR_COUNT] = {
        [OR] = a || b,           [AND] = a && b,           [BIT_OR] = a | b,
        [BIT_XOR] = a ^ b,       [BIT_AND] = a & b,        [EQUAL] = a == b,
        [UNEQUAL] = a != b,      [LESS] = (a < b),         [GREATER] = (a > b),
        [AT_MOST] = a <= b,      [AT_LEAST] = a >= b,      [LEFT] = (uint32_t)a << (b & 31),
        [RIGHT] = a >> (b & 31), [PLUS] = a + b,           [MINUS] = a - b,
        [TIMES] = a * b,         [DIVIDE] = b ? a / b : 0, [REMAINDER] = b ? a % b : 0,
    };
    return (int32_t)results[op];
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
        value = apply(MINUS, 0, read_unary(reader, needed));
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
    while (true) {
        Operator op = 0;
        while (op < OPERATOR_COUNT && !token_is(reader->next, operators[op].text))
            op++;
        if (op == OPERATOR_COUNT || operators[op].precedence < min_precedence)
            return left;
        reader->next++;
        bool decided = (op == OR && left) || (op == AND && !left);
        int64_t right = read_binary(reader, operators[op].precedence + 1, needed && !decided);
        reader->malformed |= needed && (op == DIVIDE || op == REMAINDER) && right == 0;
        left = apply(op, left, right);
    }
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
