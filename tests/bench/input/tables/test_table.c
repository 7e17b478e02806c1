// Tables as people save them are read right, or refused by line and column.
#include "bench/input/tables/cache.h"
#include "bench/input/tables/cell.h"
#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <unistd.h>

typedef struct {
    const char *text, *columns;
    const char *expected; // the values, or a part of the error
} Example;

static void start(void)
{
    enter_empty_folder();
    // One file is rewritten here faster than its time stamp moves.
    g_setenv(TABLE_CACHE_VARIABLE, "-1", true);
}

TestSuite(table, .init = start, .fini = remove_folder);

// Each test has a process of its own.
static bool takes_points, needs_every_row;

// The values and then the notes, or else the error.
static char *read_file(const char *columns, size_t count)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    TableRequest request = {.columns = columns,
                            .min_columns = takes_points ? 2 : count,
                            .max_columns = count,
                            .taker = "it",
                            .needs_every_row = needs_every_row,
                            .takes_points = takes_points,
                            .notes = notes};
    g_autoptr(GError) error = NULL;
    Table table;
    if (!table_load("t", &request, &table, &error))
        return g_strdup(error->message);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < table.rows * table.columns; i++)
        g_string_append_printf(text, "%s%.15g", i ? " " : "", table.values[i]);
    for (unsigned i = 0; i < notes->len; i++)
        g_string_append_printf(text, " | %s", (char *)notes->pdata[i]);
    g_free(table.values);
    return g_string_free(text, false);
}

static char *read_example(const Example *example, size_t count)
{
    write_text("t", example->text);
    return read_file(example->columns, count);
}

// An example that expects nothing expects the same as the one before it.
static void expect_values(size_t count, const Example *examples)
{
    for (const char *expected = NULL; examples->text; examples++) {
        expected = examples->expected ? examples->expected : expected;
        g_autofree char *got = read_example(examples, count);
        cr_expect_str_eq(got, expected, "%s\ngave %s", examples->text, got);
    }
}

static void expect_phrases(size_t count, const Example *examples)
{
    for (; examples->text; examples++) {
        g_autofree char *got = read_example(examples, count);
        cr_expect(strstr(got, examples->expected), "%s\ngave %s", examples->text, got);
    }
}

#define EXAMPLES(...) ((const Example[]){__VA_ARGS__, {0}})

Test(table, every_form_of_two_columns_gives_the_same_values)
{
    expect_values(
        2,
        EXAMPLES(
            {"x,y\n1.5,-2\n1234.25,4\n", NULL, "1.5 -2 1234.25 4"}, {"1.5,-2\n1234.25,4"},
            {"\uFEFFx,y\r\n1.5,-2\r\n1234.25,4\r\n", "X,y"}, {"x,y\r1.5,-2\r1234.25,4\r"},
            {"x;y\n1,5;-2\n1234,25;4\n"}, {"1,5;-2\n1.234,25;4\n"}, {"x;y\n1.5;-2\n1'234.25;4\n"},
            {"x\ty\n1,5\t\u22122\n1\u00A0234,25\t+4\n"}, {"x|y\n15e-1|-2.0\n1234.25|4.\n"},
            {"# x y\n  1.5   -2\n1234.25  4\n", "x,y"}, {"# x,y\n1.5,-2\n1234.25,4\n", "x,y"},
            {"\"x\",\"y\"\n\"1,5\",\" -2 \"\n\"1234,25\",\"4\"\n"},
            {"x,y\n1.5,-2\n\"1,234.25\",4\n"}, {"x , y,\n\n 1.5 ,\t-2,\n   \n,,\n1234.25,4,\n\n"},
            {"sep=:\nx:y\n1.5:-2\n1234.25:4\n"}, {"Survey\nx,y\n1.5,-2\n1234.25,4\n"},
            {"Survey, 2024\nx,y\n1.5,-2\n1234.25,4\n"},
            {"The \"big\" one; part two\n\n1.5,-2\n1234.25,4\n"},
            {"Survey;\n;\nx;y\n1,5;-2\n1234,25;4\n"}, {"# made, by, us\n1.5,-2\n1234.25,4\n"},
            {"n,y,x\n\"a,\n\"\"b\"\"\",-2,1.5\n5\" pipe,4,1234.25\n", "x, Y"},
            {"Survey\na;b,-2,1.5\nc,4,1234.25\n", "3,2"},
            {"Survey, part 2\na,-2,1.5\nc,4,1234.25\n", "3,2"},
            {"L\xE4nge;Breite\n1,5;-2\n1234,25;4\n", "LA\u0308NGE,breite"},
            {"name,2019,2020\na,1.5,-2\nb,1234.25,4\n", "2019,2020"}));
}

Test(table, utf16_is_read_in_either_byte_order)
{
    const char little[] = "\xFF\xFE\xE9\0\t\0y\0\r\0\n\0"
                          "1\0,\0"
                          "5\0\t\0"
                          "2\0\r\0\n\0";
    char bytes[sizeof little - 1];
    for (size_t swap = 0; swap < 2; swap++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = little[i ^ swap];
        cr_assert(g_file_set_contents("t", bytes, sizeof bytes, NULL));
        g_autofree char *got = read_file("y,\u00C9", 2);
        cr_expect_str_eq(got, "2 1.5");
    }
}

Test(table, a_comma_between_digits_is_told_by_the_header_or_the_digits_or_the_need)
{
    expect_values(1,
                  EXAMPLES({"v\n1,5\n2,25\n", NULL, "1.5 2.25"}, {"1,5\n2,05\n", NULL, "1.5 2.05"},
                           {"Rain, in mm\n\n1,5\n2,05\n", "1"}, {"1,5\n2\n", NULL, "1.5 2"},
                           {"1,5\n2,20\n", "1", "1 2"}, {"1,5\n2,25\n", "2", "5 25"},
                           {"a,b\n1,5\n2,25\n", "b"}));
    expect_values(2, EXAMPLES({"1,5\n2,25\n", NULL, "1 5 2 25"}, {"a,b\n1,5\n2,25\n"},
                              {"# Title\n1,5\n2,25\n"}, {"Title\n\n1,5\n2,25\n"},
                              {"Title\n1,5\n2,25\n3,-4\n", NULL, "1 5 2 25 3 -4"}));
    const char *either = "column 1: '1,5' may be one number or 2 columns";
    expect_phrases(1, EXAMPLES({"1,5\n2,25\n", NULL, either}, {"1,5\n2,25\n", "1", either}));
    expect_phrases(2, EXAMPLES({"v\n1,5\n2,25\n", NULL, either}));
}

Test(table, three_digits_after_a_mark_are_never_guessed_at)
{
    expect_values(1, EXAMPLES({"v\n1.234\n", NULL, "1.234"}, {"n;v\na;1,234\n", "v"},
                              {"n;v\n0.5;1.234\n", "v"}, {"n;v\na;1.2340\n", "v"},
                              {"n;v\n0,5;1.234\n", "v", "1234"}, {"n,v\n0.5,\"1,234\"\n", "v"},
                              {"n;v\na;1.234,0\n", "v"},
                              {"v\n1,234\n1,234,567\n", NULL, "1234 1234567"}));
    const char *ambiguous = "234' is ambiguous";
    expect_phrases(1, EXAMPLES({"n;v\na;1.234\n", "v", "line 2, column 2: '1.234' is ambiguous"},
                               {"n,v\na,\"1,234\"\n", "v", ambiguous},
                               {"n\tv\na\t1,234\n", "v", ambiguous},
                               {"n\tv\n0,5\t1.234\n", "v", ambiguous},
                               {"n;v\na;1,5\nb;2.5\n", "v", "line 3, column 2: '2.5' is not a"}));
}

Test(table, whatever_is_left_out_is_said)
{
    expect_phrases(
        2,
        EXAMPLES({"n,x,y\na,,\nb,1,2\n,3,4\nc,5,\n", "x,y",
                  "1 2 3 4 | t: 2 of 4 rows have an empty cell"},
                 {"x,y\n,1\n1,2.5\n", NULL, "1 2.5 | t: 1 of 2 rows"},
                 {"n,x,y\na,1,2\n", NULL, "1 2 | t: its columns are taken as 2 (x), 3 (y)"},
                 {",x,y\n0,1,2\n", NULL, "1 2 | t: its columns are taken as 2 (x), 3 (y)"},
                 {"Lat,Lon\n1,2\n", NULL, "1 2 | t: its columns are taken as 1 (Lat), 2 (Lon)"},
                 {"n,x,y\nsum,1,2\na,3,4\nTotal,4,6\n", "x,y", "1 2 3 4 | t: line 4 is a total"}));
    expect_phrases(
        1, EXAMPLES({"v\n1\n\"\"\n\n2\n", NULL, "1 2 | t: 1 of 3 rows"},
                    {"Title\nv\n1\n", NULL, "1 | t: its values are taken to start at line 3"}));
}

Test(table, a_fault_is_named_by_line_and_column)
{
    expect_phrases(
        2,
        EXAMPLES(
            {"x,y\r\n\r\n1,2\r\n3,abc\r\n", NULL, "line 4, column 2: 'abc' is not a number"},
            {"n,x,y\n\"a\nb\",1,2\nc,0x10,3\n", "x,y", "line 4, column 2: '0x10' is not"},
            {"x,y\n1,2\n1e999,3\n", NULL, "line 3, column 1: '1e999' is not"},
            {"1,oops\n2.5,3\n", NULL, "line 1, column 2: 'oops' is not"},
            {"x,y\nn/a,n/a\n2,3\n", NULL, "line 2, column 1: 'n/a' is not"},
            {"x,y\n$1,3\n", NULL, "line 2, column 1: '$1' is not"},
            {"x,y\n1,5,2,5\n", NULL, "line 2, column 3: '2' is past the table's last column"},
            {"x,y,n\n1,2,a\n3,b\n4,5,c\n", "x,y", "line 3, column 2: 'b' ends its row"},
            {"x,y,n\n1,2,a\n1,2,\"b\n3,4,\"c\"\n", "x,y",
             "line 3, column 3: its quote is not closed"},
            {"x,y,n\n1,2,a\n1,2,\"b\n3,4,c\n", "x,y", "line 3, column 3: its quote is not closed"},
            {"x,X,y\n1,2,3\n", "x,y", "line 1, column 2: 'x' names column 1 too"},
            {"x,y\n1,2\n", "x,z", "no column 'z'; --columns can take 1 (x), 2 (y)"},
            {"1.5,2\n", "0,1", "no column '0', and no header"},
            {"x,y,z\n1,2,3\n", NULL, "it takes 2 columns, and 3 hold numbers: 1 (x), 2 (y), 3 (z)"},
            {"x,y\n1,\n,2\n", NULL, "none of its rows"}));
    expect_phrases(1, EXAMPLES({"v\nabout 5\n6\n", NULL, "line 2, column 1: 'about 5' is not"},
                               {"v\n", NULL, "line 1, column 1: 'v' is not"}));
}

Test(table, points_are_taken_by_name_or_else_with_a_note)
{
    takes_points = true;
    expect_values(3,
                  EXAMPLES({"weight,lon,lat\n3,1,2\n", NULL, "1 2 3"}, {"Y,W,X\n2,3,1\n"},
                           {"decimalLatitude,decimalLongitude,Weight (kg)\n2,1,3\n"}, {"1,2,3.0\n"},
                           {"lat,lon,w\n1,2,3\n", "1,2,3"}, {"Lat,Lng\n2,1\n", NULL, "1 2"},
                           {"pos_y,pos_x\n2,1\n"}, {"northing,easting\n2,1\n"}));
    const char *two = "1 2 | t: x and y are taken from columns 2 (lon), 3 (lat);";
    expect_phrases(
        3, EXAMPLES({"id,lon,lat\n7,1,2\n", NULL, two}, {"X,lon,lat\n7,1,2\n", NULL, two},
                    {"a,lon,lat,b\n7,1,2,8\n", NULL, two},
                    {"id,pop,y,x\n7,3,2,1\n", NULL, "1 2 3 | t: x, y and weight are taken from"},
                    {"x_err,y,x,weight\n7,2,1,3\n", NULL, "3 (x), 2 (y), 4 (weight);"},
                    {"a,b,c\n1,2,3\n", NULL, "1 2 3 | t: x, y and weight are taken from"},
                    {"a,b,lon,lat\n7,8,1E,2\n", NULL, "line 2, column 3: '1E' is not"}));
    expect_phrases(2,
                   EXAMPLES({"weight,lon,lat\n3,1,2\n", NULL, two},
                            {"a,b\n1,2\n", NULL, "x and y are taken from columns 1 (a), 2 (b)"}));
}

Test(table, a_first_row_of_spoilt_numbers_is_no_header)
{
    const char *first = "line 1, column 1: '";
    expect_phrases(
        2, EXAMPLES({"n/a,n/a\n1.5,2\n", NULL, first}, {"10.7E,59.9N\n1.5,2\n", NULL, first},
                    {"E10.7,N59.9\n1.5,2\n", NULL, first}, {"$5,(6)\n1.5,2\n", NULL, first},
                    {"#N/A,\n1.5,2\n", NULL, first}, {"-,-\n?,?\n1.5,2\n", NULL, first},
                    {"Oslo,10\u00B045'E,NA\nBern,1.5,2\n", NULL, "line 1, column 2: '"},
                    {"Title\n\nn/a,n/a\n1.5,2\n", NULL, "line 3, column 1: 'n/a'"},
                    {"x,y\n\nn/a,n/a\n1.5,2\n", NULL, "line 3, column 1: 'n/a'"},
                    {"about 5,about 6\n1.5,2\n", NULL, "1.5 2 | t: its values are taken to start"},
                    {"1st,2nd\n1.5,2\n", NULL, "1.5 2 |"},
                    {"2020-01,2020-02\n1.5,2\n", NULL, "1.5 2 |"}));
    expect_phrases(1, EXAMPLES({"n/a\n1.5\n", NULL, first}, {"5 kg\n1.5\n", NULL, first}));
    expect_values(2, EXAMPLES({"x1,x2\n1.5,2\n", NULL, "1.5 2"}, {"10m,80m\n1.5,2\n", "10m,80m"}));
    expect_values(1, EXAMPLES({"# 5 kg\n1.5\n", NULL, "1.5"}));
}

Test(table, a_blank_line_in_one_column_shifts_no_value)
{
    expect_values(1, EXAMPLES({"w\n1\n\n2\n3\n", NULL, "1 2 3"}));
    needs_every_row = true;
    expect_phrases(1, EXAMPLES({"w\n1\n\n2\n3\n", NULL, "line 3 is blank"},
                               {"1\r\n \r\n2\r\n", NULL, "line 2 is blank"},
                               {"w;\n1;\n;\n2;\n3;\n", NULL, "line 3 is blank"},
                               {"1\n\n2\n\n\n\n3\n\n4\n", NULL, "line 5 is blank"},
                               {"w\n\n1\n2\n", NULL, "1 2 | t: its values are taken to start"}));
    expect_values(1, EXAMPLES({"\nw\n1\n2\n3\n4\n\n\n", NULL, "1 2 3 4"},
                              {"w\r\r\n1\r\r\n2\r\r\n3\r\r\n4\r\r\n"},
                              {"n,w\na,1\n\nb,2\n,\nc,3\nd,4\n", "w"}));
}

Test(table, rows_past_the_sample_and_across_chunks_keep_their_lines_and_their_mark)
{
    g_autoptr(GString) text = g_string_new("n;v\r\n");
    for (int i = 0; i < 70000; i++)
        g_string_append(text, "ab;11\r\n");
    g_string_append(text, "c;2,5\r\n");
    g_autofree char *got = read_example(&(Example){text->str, "v"}, 1);
    cr_expect(g_str_has_suffix(got, " 11 2.5") && strlen(got) == 3 * 70001);
    g_string_append(text, "d;2.5\r\n");
    expect_phrases(1, EXAMPLES({text->str, "v", "line 70003, column 2: '2.5' is not a number"}));
}

Test(table, is_parsed_once_for_each_choice_of_columns)
{
    g_unsetenv(TABLE_CACHE_VARIABLE);
    write_text("t", "x,y\n1.5,2\n,3\n");
    g_autofree char *x = read_file("x", 1);
    g_autofree char *y = read_file("y", 1);
    cr_assert_str_eq(y, "2 3");

    // As a worker sees it, with the last value changed where only the cache can give it.
    int cache = table_cache_descriptor();
    g_autofree char *inherited = g_strdup_printf("%d", dup(cache));
    g_setenv(TABLE_CACHE_VARIABLE, inherited, true);
    off_t last = lseek(cache, -(off_t)sizeof(double), SEEK_END);
    cr_assert_eq(pwrite(cache, &(double){7}, sizeof(double), last), sizeof(double));
    g_autofree char *x_again = read_file("x", 1);
    g_autofree char *y_again = read_file("2", 1);
    cr_expect_str_eq(x_again, x);
    cr_expect_str_eq(y_again, "2 7");
    expect_values(1, EXAMPLES({"x,y\n1.5,4\n", "y", "4"}));
}

Test(table, a_number_of_any_length_is_the_nearest_double)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        char text[40] = "";
        int length = g_rand_int_range(chance, 2, 24);
        for (int k = 0; k < length; k++)
            text[k] = (char)g_rand_int_range(chance, '0', '9' + 1);
        text[g_rand_int_range(chance, 0, length + 2)] = '.';
        if (i % 3 == 0)
            g_snprintf(text + strlen(text), 8, "e%d", g_rand_int_range(chance, -30, 30));
        // Halfway between two doubles, and a little to each side.
        if (i % 3 == 1)
            g_snprintf(text, sizeof text, "%" G_GUINT64_FORMAT ".%d",
                       (guint64)1 << 52 | g_rand_int(chance), g_rand_int_range(chance, 499, 502));
        double value = 0;
        cr_assert(cell_number(text, '.', &value), "%s", text);
        cr_assert_eq(value, g_ascii_strtod(text, NULL), "%s", text);
    }
}
