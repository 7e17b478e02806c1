#include "reports/stats/pairs.h"
#include "tests/reports/expect.h"

#include <glib.h>

Test(pairs, disturbed_turns_are_left_out_and_neither_side_is_favoured)
{
    const double a[] = {1, 9, 1, 1.5, 1, 7, 0};
    const double b[] = {1.1, 1.1, 1.1, 6, 1.1, 1.2, 1};
    expect_near(pair_from_turns(a, b, G_N_ELEMENTS(a)).log_ratio, log(1.1));
    expect_near(pair_from_turns(b, a, G_N_ELEMENTS(a)).log_ratio, -log(1.1));
    cr_expect(isnan(pair_from_turns(a, b, 0).log_ratio));
}
