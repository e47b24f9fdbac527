/* Schedules a bitonic network as passes and rounds. kernels/sort.cl explains the terms. */
#pragma once

#include "worker/bench/bench.h"

typedef struct {
    guint kernel; /* the kernel is called pass_<kernel> */
    guint gap;
    guint stage;
    guint tiles; /* that hold real keys */
} ClgSortPass;

typedef struct {
    guint lane_bits;
    guint tile_bits;
    guint register_bits;
    guint run_bits; /* a tile's runs of consecutive elements are at least 2^run_bits long */
    guint element_bits;
    guint kernels;
    GArray *passes;
    char *definitions;
    GString *instances;
} ClgSortPlan;

void clg_sort_plan(ClgSortPlan *plan, ClgBench *bench);
void clg_sort_plan_clear(ClgSortPlan *plan);
