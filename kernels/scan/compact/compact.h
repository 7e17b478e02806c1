#pragma once

#include "kernels/op.h"

void compact_plan_cpu(const Build *build);
