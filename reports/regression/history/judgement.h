// What a whole history comes to. The exit status and the headline both follow from it.
#pragma once

#include "reports/regression/history/model.h"
#include "reports/sections/document.h"

void history_add_headline(Document *document, const History *history);
