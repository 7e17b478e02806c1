// Words for what ran, where, and with what caveats.
#pragma once

#include "reports/sections/document.h"

// Such as "Vulkan". In a browser GLES is WebGL 2.
const char *api_label(ApiId api, bool in_browser);

// The GPU devices by name. The caller frees it, as with all text from here.
char *testbed_name(const Testbed *testbed);
// Its name, driver and any unusual limits; `device` may be NULL.
char *device_words(const DeviceRecord *device);
// Whether everything was right, and whether the testbed is complete, in one sentence.
char *outcome_sentence(const Testbed *testbed);
Tone outcome_tone(const Testbed *testbed);

void overview_devices(Document *document, const Testbed *testbed);
// The sentences that every output must repeat.
void overview_warnings(Document *document, const Testbed *testbed);
// The host, build, command line and capabilities.
void overview_run_details(Document *document, const Testbed *testbed);
