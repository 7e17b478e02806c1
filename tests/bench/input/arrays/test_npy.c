// .npy files built byte by byte, for the headers and values that are hard to save.
#include "tests/bench/input/arrays/support.h"

#include <float.h>
#include <math.h>
#include <sys/resource.h>

#define HEADER(descr, shape) "{'descr': " descr ", 'fortran_order': False, 'shape': " shape ", }"

static ArrayFile *decode(const char *header, const void *data, size_t size, GError **error)
{
    g_autoptr(GString) bytes = g_string_new_len("\x93NUMPY\1\0\0\0", 10);
    bytes->str[8] = (char)strlen(header);
    g_string_append(bytes, header);
    g_string_append_len(bytes, data, (gssize)size);
    return array_file_decode((const uint8_t *)bytes->str, bytes->len, error);
}

static void assert_refused(const char *header, const void *data, size_t size, const char *phrase)
{
    GError *error = NULL;
    g_autoptr(ArrayFile) file = decode(header, data, size, &error);
    cr_assert_not(file && array_file_check_overflow(file, "file", &error), "%s", header);
    assert_refusal(error, phrase);
}

Test(npy, reads_the_headers_of_other_writers)
{
    const char *headers[] = {"{\"shape\":(2,),\"fortran_order\":False,\"descr\":\"u1\"}",
                             "{ 'descr' : '=u1' , 'fortran_order' : True , 'shape' : ( 2 , 1 ) }\n",
                             HEADER("'<u1'", "(1L, 2L)")};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autoptr(ArrayFile) file = decode(headers[i], "\7\11 and more", 11, NULL);
        cr_assert(file, "%s", headers[i]);
        cr_assert(file->count == 2 && file->words[0] == 7 && file->words[1] == 9);
    }
}

Test(npy, refuses_malformed_headers)
{
    const char *headers[] = {"",
                             "{}",
                             "{'descr",
                             "{'descr': '<u4', 'shape': (1,)}",
                             "{'descr': '<u4', 'fortran_order': 0, 'shape': (1,)}",
                             HEADER("'<u4'", "(-1,)"),
                             HEADER("'<u4'", "(1 1)"),
                             HEADER("'<u4'", "1"),
                             HEADER("4", "(1,)"),
                             HEADER("'<u4'", "(1,), 'more': 1")};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        assert_refused(headers[i], "data", 4, "malformed");
}

Test(npy, refuses_a_newer_format)
{
    GError *error = NULL;
    cr_assert_null(array_file_decode((const uint8_t *)"\x93NUMPY\4\0\0\0\0\0", 12, &error));
    assert_refusal(error, "format 4");
}

Test(npy, names_what_an_unusable_array_holds)
{
    const char *cases[][2] = {
        {HEADER("'|O'", "(1,)"), "Python objects"},    {HEADER("'<c8'", "(1,)"), "complex"},
        {HEADER("'<U3'", "(1,)"), "strings"},          {HEADER("'<M8[s]'", "(1,)"), "dates"},
        {HEADER("[('x', '<f4')]", "(1,)"), "records"}, {HEADER("'<i3'", "(1,)"), "unknown type"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], "", 0, cases[i][1]);
}

Test(npy, refuses_empty_and_huge_shapes_without_data)
{
    assert_refused(HEADER("'<f4'", "(5, 0)"), "", 0, "empty");
    assert_refused(HEADER("'<f4'", "(536870913,)"), "", 0, "536870912");
    assert_refused(HEADER("'<f4'", "(4294967296, 4294967296)"), "", 0, "limit");
    assert_refused(HEADER("'<f4'", "(18446744073709551617,)"), "", 0, "limit");
}

#ifndef __SANITIZE_ADDRESS__ // its shadow memory is past any such limit
Test(npy, refuses_what_memory_cannot_hold)
{
    cr_assert_eq(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}), 0);
    assert_refused(HEADER("'<f4'", "(536870912,)"), "", 0, "memory");
}
#endif

Test(npy, gives_int64_the_type_that_holds_it)
{
    const char *header = HEADER("'<i8'", "(2,)");
    g_autoptr(ArrayFile) narrow = decode(header, (int64_t[]){INT32_MIN, INT32_MAX}, 16, NULL);
    cr_assert_eq(narrow->type, TYPE_I32);
    cr_assert(narrow->words[0] == 0x80000000 && narrow->words[1] == 0x7FFFFFFF);
    g_autoptr(ArrayFile) wide = decode(header, (int64_t[]){0, UINT32_MAX}, 16, NULL);
    cr_assert_eq(wide->type, TYPE_U32);
    cr_assert_eq(wide->words[1], UINT32_MAX);
}

Test(npy, names_the_integer_that_does_not_fit)
{
    const char *header = HEADER("'<i8'", "(2,)");
    assert_refused(header, (int64_t[]){0, 4294967296}, 16,
                   "index 1, 4294967296, does not fit 32 bits");
    assert_refused(header, (int64_t[]){-2147483649, 0}, 16, "index 0, -2147483649,");
    assert_refused(header, (int64_t[]){-1, 2147483648}, 16,
                   "index 1, 2147483648, does not fit the same");
    assert_refused(HEADER("'<u8'", "()"), (uint64_t[]){UINT64_MAX}, 8,
                   "index 0, 1.84467440737096e+19,");
}

Test(npy, names_the_float_that_overflows_by_its_index_in_c_order)
{
    const double values[] = {FLT_MAX, -1e300, INFINITY, 0, 0, 0};
    assert_refused("{'descr': '<f8', 'fortran_order': True, 'shape': (2, 3)}", values,
                   sizeof values, "index 3, -1e+300,");
}

Test(npy, keeps_doubles_only_where_words_may_fall_short)
{
    const char *header = HEADER("'<i8'", "(2,)");
    g_autoptr(ArrayFile) small = decode(header, (int64_t[]){-1, 7}, 16, NULL);
    cr_assert_null(small->doubles);
    g_autoptr(ArrayFile) times = decode(header, (int64_t[]){-1, 1700000000001}, 16, NULL);
    cr_assert(array_file_value(times, 0) == -1 && array_file_value(times, 1) == 1700000000001);
}

Test(npy, keeps_nan_in_halves_and_makes_any_true_byte_1)
{
    g_autoptr(ArrayFile) half = decode(HEADER("'<f2'", "()"), (uint16_t[]){0xFE01}, 2, NULL);
    cr_assert_eq(half->words[0], 0xFFC02000);
    g_autoptr(ArrayFile) truth = decode(HEADER("'|b1'", "()"), "\xFF", 1, NULL);
    cr_assert_eq(truth->words[0], 1);
}
