#pragma once

#include "kernels/op.h"

void life_plan_cpu(const Build *build);
