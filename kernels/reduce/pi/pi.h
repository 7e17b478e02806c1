#pragma once

#include "kernels/op.h"

void pi_plan_cpu(const Build *build);
