// Lays a Document out as HTML.
#pragma once

#include "reports/formats/markup.h"
#include "reports/sections/document.h"

void html_document(GString *html, const Document *document);
// The blocks that `add` makes of the testbed.
void html_blocks(GString *html, void (*add)(Document *, const Testbed *), const Testbed *testbed);
// A backend's name, after its colour and shape.
void html_backend(GString *html, BackendId backend);
