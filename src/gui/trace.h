/* With CLGAUGE_TRACE set, prints to standard error the figures that `./dev timings` reads:
 *   trace first-paint MS, trace filled MS    since the process started
 *   trace longest-stall MS, trace peak-rss KB    at exit; stalls count from the first paint */
#pragma once

#include "gui/window.h"

void clg_trace_watch(ClgWindow *window);
