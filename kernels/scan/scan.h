// scan: every prefix sum, with (inclusive) or without (exclusive) the element itself.
#pragma once

#include "kernels/common/fold/fold.h"

extern const Variant scan_variants[];
void scan_plan_cpu(const Build *build);
void scan_cover(Coverage *coverage);

// The blocked GLES scan of any array, by the `group` knob and the fold that was last defined.
ArrayId scan_gles_blocks(const Build *build, Fold bottom, bool exclusive);
