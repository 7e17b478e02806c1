#pragma once

#include "reports/sections/document.h"

// Plain text within 100 columns, as far as the words of a command allow.
GString *terminal_render(const Document *document);
