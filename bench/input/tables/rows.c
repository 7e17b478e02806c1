// libcsv is given one line at a time, so that each row has a line number.
#include "bench/input/tables/rows.h"

#include "bench/errors.h"

#include <csv.h>
#include <errno.h>
#include <stdio.h>

enum { CHUNK_BYTES = 1 << 16, MAX_ROW_BYTES = 4 << 20, SHOWN_CHARACTERS = 40 };

#define UTF8_MARK "\xEF\xBB\xBF"

struct RowReader {
    FILE *file;
    GString *chunk; // with no NUL inside, and UTF-16 made UTF-8
    size_t at;
    bool is_utf16, is_big_endian;
    bool after_return;
    size_t line;

    struct csv_parser parser;
    Row row;
    bool row_is_whole;
    size_t row_bytes;
    GString *text; // the row's cells, each with its NUL
    GPtrArray *cells;
};

size_t row_length(const Row *row)
{
    size_t length = row->count;
    while (length > 0 && !*row->cells[length - 1])
        length--;
    return length;
}

static bool starts_as_utf16(const char *bytes, size_t size)
{
    return size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
}

bool starts_as_text(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size && bytes[i] != '\n' && bytes[i] != '\r'; i++)
        if (g_ascii_iscntrl(bytes[i]) && bytes[i] != '\t')
            return starts_as_utf16(bytes, size);
    return true;
}

static bool read_chunk(RowReader *reader)
{
    GString *chunk = g_string_set_size(reader->chunk, CHUNK_BYTES);
    g_string_truncate(chunk, fread(chunk->str, 1, CHUNK_BYTES, reader->file));
    if (reader->line == 0) {
        reader->is_utf16 = starts_as_utf16(chunk->str, chunk->len);
        reader->is_big_endian = chunk->str[0] == '\xFE';
    }
    if (reader->is_utf16) {
        size_t size = chunk->len, low = reader->is_big_endian;
        g_autofree unsigned char *bytes = g_memdup2(chunk->str, size);
        g_string_truncate(chunk, 0);
        for (size_t i = 0; i + 1 < size; i += 2)
            g_string_append_unichar(chunk, bytes[i + low] + 256U * bytes[i + 1 - low]);
    }
    // Fixed-width exports pad with NULs.
    for (size_t i = strlen(chunk->str); i < chunk->len; i += strlen(chunk->str + i))
        chunk->str[i] = ' ';
    reader->at = 0;
    return chunk->len > 0;
}

RowReader *rows_open(const char *path, char separator, GError **error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        refuse_file(error, "%s; check the path and its permissions", g_strerror(errno));
        return NULL;
    }
    RowReader *reader = g_new(RowReader, 1);
    *reader = (RowReader){.file = file,
                          .chunk = g_string_new(NULL),
                          .text = g_string_new(NULL),
                          .cells = g_ptr_array_new()};
    csv_init(&reader->parser, 0);
    csv_set_delim(&reader->parser, (unsigned char)separator);
    read_chunk(reader);
    reader->at = g_str_has_prefix(reader->chunk->str, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    reader->line = 1;
    return reader;
}

void rows_close(RowReader *reader)
{
    if (!reader)
        return;
    fclose(reader->file);
    csv_free(&reader->parser);
    g_string_free(reader->chunk, true);
    g_string_free(reader->text, true);
    g_ptr_array_unref(reader->cells);
    g_free(reader);
}

// libcsv trims only what is outside quotes, and knows no no-break space.
static void add_cell(void *bytes, size_t length, void *data)
{
    RowReader *reader = data;
    const char *start = bytes, *end = start + length;
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (start < end && g_ascii_isspace(end[-1]))
        end--;
    while (end - start >= 2 && memcmp(start, "\u00A0", 2) == 0)
        start += 2;
    while (end - start >= 2 && memcmp(end - 2, "\u00A0", 2) == 0)
        end -= 2;
    if (length == 0 && csv_get_delim(&reader->parser) == ' ')
        return;
    g_string_append_len(reader->text, start, end - start);
    g_string_append_c(reader->text, '\0');
    reader->row.count++;
}

static void end_row(G_GNUC_UNUSED int terminator, void *data)
{
    RowReader *reader = data;
    reader->row_is_whole = true;
    g_ptr_array_set_size(reader->cells, (int)reader->row.count);
    reader->row.cells = (char **)reader->cells->pdata;
    char *cell = reader->text->str;
    for (size_t i = 0; i < reader->row.count; cell += strlen(cell) + 1)
        reader->row.cells[i++] = cell;
}

// Up to the end of the line, or of the chunk.
static bool parse_line(RowReader *reader)
{
    const char *start = reader->chunk->str + reader->at;
    size_t length = strcspn(start, "\r\n");
    char end = start[length];
    length += end != '\0';
    reader->at += length;
    reader->row_bytes += length;
    // A stray quote is harmless within a line. Past one, it could swallow the rows that follow.
    csv_set_opts(&reader->parser, reader->line > reader->row.line ? CSV_STRICT : 0);
    reader->line += end == '\r' || (end == '\n' && !(reader->after_return && length == 1));
    reader->after_return = end == '\r';
    bool parsed = csv_parse(&reader->parser, start, length, add_cell, end_row, reader) == length;
    if (end && !reader->row_is_whole && !reader->parser.quoted) {
        reader->row.line = reader->line;
        reader->row_bytes = 0;
    }
    return parsed;
}

const Row *rows_next(RowReader *reader, GError **error)
{
    reader->row = (Row){.line = reader->line};
    reader->row_is_whole = false;
    reader->row_bytes = 0;
    g_string_truncate(reader->text, 0);
    bool parsed = true;
    while (parsed && !reader->row_is_whole && reader->row_bytes <= MAX_ROW_BYTES) {
        if (reader->at == reader->chunk->len && !read_chunk(reader)) {
            csv_set_opts(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
            parsed = csv_fini(&reader->parser, add_cell, end_row, reader) == 0;
            break;
        }
        parsed = parse_line(reader);
    }
    if (ferror(reader->file))
        refuse_file(error, "line %zu cannot be read; copy the file to a local disk", reader->line);
    else if (reader->row_is_whole)
        return &reader->row;
    else if (!parsed || reader->parser.quoted)
        refuse_file(error, "line %zu, column %zu: its quote is not closed; end the cell with \"",
                    reader->row.line, reader->row.count + 1);
    else if (reader->row_bytes > MAX_ROW_BYTES)
        refuse_file(error, "line %zu is past the limit of 4 MiB; write each row on its own line",
                    reader->row.line);
    return NULL;
}

bool refuse_cell(GError **error, const Row *row, size_t column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = cell_text(row_cell(row, column));
    bool is_long = g_utf8_strlen(text, -1) > SHOWN_CHARACTERS;
    if (is_long)
        *g_utf8_offset_to_pointer(text, SHOWN_CHARACTERS) = '\0';
    return refuse_file(error, "line %zu, column %zu: '%s%s' %s", row->line, column + 1, text,
                       is_long ? "..." : "", cause);
}

// What is not UTF-8 is taken as Latin-1, in which Excel saves plain CSV in the West.
char *cell_text(const char *cell)
{
    bool is_utf8 = g_utf8_validate(cell, -1, NULL);
    GString *text = g_string_new(NULL);
    for (; *cell; cell = is_utf8 ? g_utf8_next_char(cell) : cell + 1) {
        gunichar character = is_utf8 ? g_utf8_get_char(cell) : (unsigned char)*cell;
        bool is_blank = g_unichar_iscntrl(character) || g_unichar_isspace(character);
        g_string_append_unichar(text, is_blank ? ' ' : character);
    }
    return g_string_free(text, false);
}
