#include "bench/input/numbers.h"
#include "tests/support/cases.h"

static char *sizes_of(const char *text, GError **error)
{
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(size_t));
    parse_sizes(text, sizes, error);
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < sizes->len; i++)
        g_string_append_printf(list, "%s%zu", i ? " " : "", g_array_index(sizes, size_t, i));
    return g_string_free(list, false);
}

Test(sizes, every_notation_is_read)
{
    static const char *const sizes[][2] = {
        {"1000", "1000"},         {"64K", "65536"},
        {"4m", "4194304"},        {"2^20", "1048576"},
        {"1920x1080", "2073600"}, {"2^10..2^12", "1024 2048 4096"},
        {"3..13", "3 6 12 13"},   {"5..5", "5"},
        {"256M", "268435456"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *list = sizes_of(sizes[i][0], NULL);
        cr_expect_str_eq(list, sizes[i][1]);
    }
}

Test(sizes, nonsense_is_refused_with_its_cause)
{
    static const char *const refused[][2] = {
        {"", "cannot read"},
        {"-1", "cannot read"},
        {"1.5K", "cannot read"},
        {"1e6", "cannot read"},
        {"64KB", "cannot read"},
        {"K", "cannot read"},
        {"1^", "cannot read"},
        {"4..", "cannot read"},
        {"0", "outside the limits"},
        {"1G", "outside the limits"},
        {"2^64", "outside the limits"},
        {"18446744073709551617", "outside the limits"},
        {"8..4", "backwards"},
        {"000", "not 1,000"},
        {"1..024", "leading zero"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        GError *error = NULL;
        g_free(sizes_of(refused[i][0], &error));
        expect_error(&error, refused[i][1]);
    }
}

Test(sizes, a_number_may_be_zero_but_not_start_with_one)
{
    uint32_t number = 1;
    GError *error = NULL;
    cr_expect(parse_number("--seed", "0", 0, 99, &number, NULL) && number == 0);
    cr_expect_not(parse_number("--bins", "024", 1, 99, &number, &error));
    expect_error(&error, "--bins cannot have a leading zero");
}

Test(sizes, an_extent_is_two_axes_in_either_direction)
{
    Bounds extent[2];
    cr_assert(parse_extent("-180:180,90:-0.5", extent, NULL));
    cr_expect(extent[0].lo == -180 && extent[0].hi == 180);
    cr_expect(extent[1].lo == 90 && extent[1].hi == -0.5);
    static const char *const refused[][2] = {
        {"", "X0:X1,Y0:Y1"},      {"0:1", "X0:X1,Y0:Y1"},     {"0,1:0,1", "X0:X1,Y0:Y1"},
        {"0:1,2:2", "of y must"}, {"0:nan,0:1", "not 'nan'"}, {"0:1,:1", "not ''"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        GError *error = NULL;
        cr_expect_not(parse_extent(refused[i][0], extent, &error));
        expect_error(&error, refused[i][1]);
    }
}

Test(sizes, reals_are_written_briefly_and_read_back_exactly)
{
    static const char *const reals[] = {"0",          "-3",    "0.1",
                                        "4294967296", "1e+39", "0.30000000000000004"};
    for (size_t i = 0; i < G_N_ELEMENTS(reals); i++) {
        g_autofree char *text = format_real(g_ascii_strtod(reals[i], NULL));
        cr_expect_str_eq(text, reals[i]);
    }
}
