#pragma once

#include "kernels/op.h"

void particles_plan_cpu(const Build *build);
