#pragma once

#include "reports/sections/document.h"

// In the dialect of GitHub and GitLab.
GString *markdown_render(const Document *document);
