#include "backends/glsl/clean.h"
#include "backends/source.h"

#include <criterion/criterion.h>

#define VERSION "#version 310 es\n"

static void expect_clean(const char *kernel, const char *expected)
{
    g_autofree char *draft = g_strconcat(VERSION, kernel, NULL);
    g_autofree char *clean = glsl_clean(draft, kernel);
    cr_expect_str_eq(clean + strlen(VERSION), expected, "got:\n%s", clean);
}

Test(clean, keeps_the_live_branch_and_its_comments)
{
    expect_clean("#define FAST 1\nvoid main()\n{\n    // Either way.\n#if FAST\n"
                 "    a(); // quickly\n#else\n    // Slowly.\n    b();\n#endif\n"
                 "    // Never.\n#ifndef GL_ES\n    c();\n#endif\n}\n",
                 "void main()\n{\n    // Either way.\n    a(); // quickly\n}\n");
}

Test(clean, drops_what_main_does_not_need_with_its_comments)
{
    expect_clean("uniform uint read; // stays\nuniform uint unread; // goes\n\n"
                 "// Goes.\nuint far() { return unread; }\n\n"
                 "// Stays.\nuint near() { return read; }\n"
                 "layout(binding = 0) buffer B { uint b[]; };\nflat out uint o;\n"
                 "void main() { near(); }\n",
                 "uniform uint read; // stays\n\n// Stays.\nuint near() { return read; }\n"
                 "layout(binding = 0) buffer B { uint b[]; };\nflat out uint o;\n"
                 "void main() { near(); }\n");
}

#define TABLE "const vec3[2] table = vec3[2](vec3(1.0), vec3(2.0));\n"
#define COPY "vec3[2] copy() { return table; }\n"

Test(clean, finds_the_name_after_an_array_type)
{
    expect_clean(TABLE COPY "void main() { copy(); }\n", TABLE COPY "void main() { copy(); }\n");
    expect_clean(TABLE COPY "void main() { table[0]; }\n", TABLE "void main() { table[0]; }\n");
}

#define OF_INT "int f(int x) { return 1; }\n"
#define OF_VECTOR "int f(ivec2 v) { return 2; }\n"
#define OF_TWO "int f(int x, int y) { return f(ivec2(x, y)); }\n"

Test(clean, keeps_only_the_overloads_that_a_call_may_mean)
{
    expect_clean(OF_INT OF_VECTOR OF_TWO "void main() { f(1, 2); }\n",
                 OF_VECTOR OF_TWO "void main() { f(1, 2); }\n");
    expect_clean(OF_INT OF_VECTOR OF_TWO "void main() { int i; f(i); }\n",
                 OF_INT "void main() { int i; f(i); }\n");
    expect_clean(OF_INT OF_VECTOR OF_TWO "void main() { int i, v; f(v); }\n",
                 OF_INT OF_VECTOR "void main() { int i, v; f(v); }\n");
}

Test(clean, names_numbers_except_in_a_layout)
{
    expect_clean("#define N 4\n#define UNUSED 5\nprecision highp int;\n\n"
                 "layout(local_size_x = N) in;\nvoid main() { int a[N]; }\n",
                 "precision highp int;\n\nconst int N = 4;\n\n"
                 "layout(local_size_x = 4) in;\nvoid main() { int a[N]; }\n");
}

Test(clean, expands_macros_without_changing_their_meaning)
{
    expect_clean("#define MINUS(a, b) ((a)-(b))\n#define NEGATE(a) -a\n"
                 "#define EACH(f) f(0); f(1);\n"
                 "void main()\n{\n    x = 2 * MINUS(p.x, q - 1);\n    y = MINUS(1, NEGATE(-z));\n"
                 "    EACH(g)\n}\n",
                 "void main()\n{\n    x = 2 * (p.x-(q - 1));\n    y = 1-(- -z);\n"
                 "    g(0);\n    g(1);\n}\n");
}

Test(clean, lets_no_comment_swallow_code)
{
    expect_clean("void main()\n{\n    a(); // \\ \n    /* b */ b();\n    /* c\n */\n    c();\n}\n",
                 "void main()\n{\n    a(); //\n     b();\n    // c\n//\n    c();\n}\n");
}

Test(clean, opens_with_the_kernel_and_leaves_out_files_of_no_use)
{
    const char *body = source_expanded("map/custom/join.glsl");
    g_autofree char *draft =
        g_strconcat(VERSION "#define COMPUTE 0\n", body, "void main() { gather(0u); }", NULL);
    g_autofree char *clean = glsl_clean(draft, body);
    cr_expect(g_str_has_prefix(clean, VERSION "// Copies two arrays"), "%s", clean);
    cr_expect(!strstr(clean, "compute shader") && !strstr(clean, "bindings:"), "%s", clean);
}
