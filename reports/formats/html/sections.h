// The parts of the page that no other output has, each in the file of its name. Each appends what
// it has to show, which may be nothing.
#pragma once

#include "reports/model/results.h"

void html_answer(GString *html, const Testbed *testbed);
void html_throughput(GString *html, const Testbed *testbed);
void html_phases(GString *html, const Testbed *testbed);
void html_tuning(GString *html, const Testbed *testbed);
void html_grid(GString *html, const Testbed *testbed);
void html_outputs(GString *html, const Testbed *testbed);
void html_methods(GString *html, const Testbed *testbed);
void html_cases(GString *html, const Results *results);
