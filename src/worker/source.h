/* The OpenCL C files of kernels/, which are compiled in. */
#pragma once

#include "model/base.h"

/* The text of kernels/`name`, which lives as long as the process. */
const char *clg_kernel_source(const char *name);
