/* The model as blocks of a document. The command line prints these, and a report is made of them.
 *
 * `devices` (ClgDevice) narrows a section to those devices; NULL means all. */
#pragma once

#include "history/compare.h"
#include "model/machine.h"
#include "report/document.h"

/* `list`: platforms and devices, drivers that failed, GPUs that no driver offers, and a dump's notes.
 * `diagnosis` may be NULL. */
void clg_section_tree(ClgDocument *document, const ClgInventory *inventory, const ClgDiagnosis *diagnosis,
                      const GPtrArray *devices);
/* `info`: every capability, and then the drivers that failed and a dump's notes. */
void clg_section_info(ClgDocument *document, const ClgInventory *inventory, const GPtrArray *devices);
/* `diff`: `differences` is from clg_diff_devices(), and the names say where each side came from. */
void clg_section_differences(ClgDocument *document, const char *before_name, const char *after_name,
                             const GPtrArray *differences);
/* `doctor`: the verdict, the GPUs, each device's verdict and the findings. */
void clg_section_diagnosis(ClgDocument *document, const ClgDiagnosis *diagnosis);
/* `bench`: a heading, the results, what printf wrote, and the failures with their logs. */
void clg_section_run(ClgDocument *document, const ClgRun *run);
/* `history`: a table of runs for each of `known` (ClgKnownDevice; NULL for all), and the damaged files. */
void clg_section_history(ClgDocument *document, const ClgHistory *history, const GPtrArray *known);
/* How a comparison's sentence is marked. */
ClgTone clg_comparison_get_tone(const ClgComparison *comparison);
/* `compare` and `ab`: the sentence, each test's verdict, and what else changed. */
void clg_section_comparison(ClgDocument *document, const ClgComparison *comparison);
