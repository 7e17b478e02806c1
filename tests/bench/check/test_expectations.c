#include "bench/check/expectations.h"
#include "tests/support/cases.h"
#include "tests/support/folder.h"

TestSuite(gate, .init = enter_empty_folder, .fini = remove_folder);

#define ID(n) "map/copy/vulkan/tuned/u32/" #n

#define files_of(name, text) ((char *[]){write_text(name, text), NULL})

Test(gate, judges_each_status_against_the_files)
{
    ExpectationFiles files = {
        .expectations = files_of("known", ID(1) ",Fail\n" ID(2) ",Crash\n" ID(3) ",Skip\n"),
        .flakes = files_of("flakes", "u32/2$\n"),
        .caselist = files_of("list", ID(3) "\n" ID(4) "\n"),
    };
    static const struct {
        const char *id;
        Status status;
        Gate verdict;
    } outcomes[] = {
        {ID(1), STATUS_FAIL, GATE_EXPECTED_FAILURE},
        {ID(1), STATUS_ERROR, GATE_EXPECTED_FAILURE},
        {ID(1), STATUS_CRASH, GATE_BY_STATUS},
        {ID(1), STATUS_PASS, GATE_UNEXPECTED_PASS},
        {ID(1), STATUS_FLAKE, GATE_BY_STATUS},
        {ID(2), STATUS_FLAKE, GATE_KNOWN_FLAKE},
        {ID(2), STATUS_PASS, GATE_BY_STATUS},
        {ID(2), STATUS_TIMEOUT, GATE_BY_STATUS},
        {ID(3), STATUS_UNSUPPORTED, GATE_EXPECTED_FAILURE},
        {ID(4), STATUS_UNSUPPORTED, GATE_REQUIRED},
        {ID(4), STATUS_SKIPPED, GATE_REQUIRED},
        {ID(4), STATUS_PASS, GATE_BY_STATUS},
        {ID(5), STATUS_SKIPPED, GATE_BY_STATUS},
        {ID(10), STATUS_FAIL, GATE_BY_STATUS},
    };
    g_auto(Expectations) gate = {0};
    cr_assert(expectations_load(&gate, &files, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        cr_expect_eq(expectations_judge(&gate, outcomes[i].id, outcomes[i].status),
                     outcomes[i].verdict, "row %zu", i);
    cr_expect(expectations_are_surprised(&gate, ID(1), STATUS_CRASH));
    cr_expect_not(expectations_are_surprised(&gate, ID(1), STATUS_FAIL));
    cr_expect_not(expectations_are_surprised(&gate, ID(4), STATUS_SKIPPED));
}

Test(gate, reads_a_baseline_however_it_was_saved)
{
    static const char *const spellings[] = {
        ID(1) ",Fail",
        "\xEF\xBB\xBF" ID(1) ",Fail\r\n\r\n",
        "# known\r  " ID(1) " , fail # since 22.3\r",
        "\"" ID(1) "\",\"Fail\",,\n,,,\n",
        ID(1) ",Fail,0.25\n" ID(1) ",Fail\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_auto(Expectations) gate = {0};
        cr_assert(
            expectations_load(&gate, &(ExpectationFiles){files_of("known", spellings[i])}, NULL));
        cr_expect_eq(g_hash_table_size(gate.expected), 1);
        cr_expect_eq(expectations_judge(&gate, ID(1), STATUS_FAIL), GATE_EXPECTED_FAILURE);
    }
}

static void expect_refusal(ExpectationFiles files, const char *phrase)
{
    g_auto(Expectations) gate = {0};
    GError *error = NULL;
    cr_expect_not(expectations_load(&gate, &files, &error));
    expect_error(&error, phrase);
}

Test(gate, names_the_line_that_it_cannot_read)
{
    static const char *const baselines[][2] = {
        {"\n" ID(1) "\n", "known: line 2: write a case's id, a comma and its status"},
        {ID(1) ";Fail\n", "line 1: write a case's id, a comma"},
        {ID(1) ",Broken\n", "choose from Fail, Crash, Timeout"},
        {"dEQP-VK.api.smoke,Fail\n", "is not a case id"},
        {ID(*) ",Fail\n", "is not a case id"},
        {"map/copy/metal/tuned/u32/1,Fail\n", "with a backend from fragment, "},
        {ID(1) ",Fail\n" ID(1) ",Crash\n", "both Fail and Crash"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(baselines); i++)
        expect_refusal((ExpectationFiles){files_of("known", baselines[i][0])}, baselines[i][1]);
    expect_refusal((ExpectationFiles){.skips = files_of("skips", "scan\n(\n")}, "skips: line 2: ");
    expect_refusal((ExpectationFiles){.caselist = files_of("list", "# none\n")}, "lists no case");
    expect_refusal((ExpectationFiles){.caselist = files_of("list", ID(1) ",Fail")},
                   "not a case id");
    expect_refusal((ExpectationFiles){.flakes = (char *[]){"absent", NULL}}, "absent");
}

Test(gate, a_pattern_is_a_glob_or_a_regular_expression)
{
    g_auto(Expectations) gate = {0};
    cr_assert(expectations_load(
        &gate, &(ExpectationFiles){.skips = files_of("skips", "*/7\n/u32/[12]$\n")}, NULL));
    cr_expect(expectations_skips(&gate, ID(7)) && expectations_skips(&gate, ID(2)));
    cr_expect_not(expectations_skips(&gate, ID(77)) || expectations_skips(&gate, ID(21)));
}

Test(gate, a_whole_id_matches_that_case_alone)
{
    g_auto(Expectations) gate = {0};
    ExpectationFiles files = {.skips =
                                  files_of("skips", ID(1) "\n" ID(2) "/range=0.5:1e+20\nu32/3\n")};
    cr_assert(expectations_load(&gate, &files, NULL));
    cr_expect(expectations_skips(&gate, ID(1)) &&
              expectations_skips(&gate, ID(2) "/range=0.5:1e+20"));
    cr_expect_not(expectations_skips(&gate, ID(17)) ||
                  expectations_skips(&gate, ID(1) "/dist=edges"));
    cr_expect(expectations_skips(&gate, ID(33)));
}

Test(gate, reads_every_status_as_deqp_runner_does)
{
    static const struct {
        const char *word;
        Gate on_pass, on_fail, on_crash, on_flake;
    } lines[] = {
        {"Missing", .on_pass = GATE_UNEXPECTED_PASS},
        {"Warn"},
        {"ExpectedFail", .on_fail = GATE_EXPECTED_FAILURE, .on_crash = GATE_EXPECTED_FAILURE},
        {"KnownFlake", .on_flake = GATE_KNOWN_FLAKE},
        {"UnexpectedImprovement(Skip)"},
        {"UnexpectedPass"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_auto(Expectations) gate = {0};
        g_autofree char *text = g_strconcat(ID(1) ",", lines[i].word, NULL);
        cr_assert(expectations_load(&gate, &(ExpectationFiles){files_of("known", text)}, NULL),
                  "%s", text);
        const Gate wanted[] = {lines[i].on_pass, lines[i].on_fail, lines[i].on_crash,
                               lines[i].on_flake};
        const Status statuses[] = {STATUS_PASS, STATUS_FAIL, STATUS_CRASH, STATUS_FLAKE};
        for (size_t k = 0; k < G_N_ELEMENTS(statuses); k++)
            cr_expect_eq(expectations_judge(&gate, ID(1), statuses[k]), wanted[k], "%s on %s", text,
                         STATUS_NAMES[statuses[k]]);
    }
}
