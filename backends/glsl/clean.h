#pragma once

// A whole shader as one would write it for this case alone: preprocessed, without what main() does
// not need, and headed by the opening comment of `kernel` if it holds that. Drivers compile this.
// It has no #line, so for a compiler's messages, compile `draft`. The caller frees it.
char *glsl_clean(const char *draft, const char *kernel);
