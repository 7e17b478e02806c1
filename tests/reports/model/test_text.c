#include "reports/model/text.h"

#include <criterion/criterion.h>
#include <math.h>

#define expect_text(number, expected)                                                              \
    do {                                                                                           \
        NumberText actual = number;                                                                \
        cr_expect_str_eq(actual.text, expected);                                                   \
    } while (0)

Test(text, numbers_keep_significant_digits_and_whole_parts)
{
    expect_text(text_number(0.000123456, 3), "0.000123");
    expect_text(text_number(9.9996, 3), "10");
    expect_text(text_number(-2.5, 3), "-2.5");
    expect_text(text_number(16777217, 3), "16777217");
    expect_text(text_number(0, 3), "0");
    expect_text(text_number(-0.0, 3), "0");
    expect_text(text_number(0.125, 2), "0.13");
    expect_text(text_number(1.5e-30, 3), "1.5e-30");
    expect_text(text_number(3.4e38, 3), "3.4e+38");
}

Test(text, unknown_numbers_are_empty)
{
    expect_text(text_number(NAN, 3), "");
    expect_text(text_ms(NAN), "");
    expect_text(text_ratio(INFINITY), "");
    expect_text(text_count(NAN), "");
}

Test(text, units_follow_the_rounded_value)
{
    expect_text(text_ms(0.01234), "12.3 µs");
    expect_text(text_ms(0.9999), "1 ms");
    expect_text(text_ms(999.9), "1 s");
    expect_text(text_ratio(1234.5), "1,235×");
    expect_text(text_count(999), "999");
    expect_text(text_count(123456), "123,456");
    expect_text(text_size(1 << 20), "2^20");
    expect_text(text_size(2073600), "2,073,600");
}
