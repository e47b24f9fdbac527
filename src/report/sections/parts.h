/* The pieces of sections.h that a report arranges in its own order. */
#pragma once

#include "report/sections.h"

enum {
    CLG_LOG_LINES = 80
};
/* A log under the block before it; past `limit` lines, its beginning and its end. Nothing if it is empty. */
void clg_section_log(ClgDocument *document, const char *log, guint limit);

/* What support always asks for, of a machine; and of one run, or of two side by side. */
void clg_section_system(ClgDocument *document, const ClgMachine *machine);
void clg_section_run_system(ClgDocument *document, const ClgRun *run, const ClgRun *after);

/* The tree, less the part below. */
void clg_section_devices(ClgDocument *document, const ClgInventory *inventory, const ClgDiagnosis *diagnosis,
                         const GPtrArray *devices);
/* The drivers that failed, crashed or hung, and a dump's notes. */
void clg_section_driver_trouble(ClgDocument *document, const ClgInventory *inventory);
/* A folded section with the properties of a device or a platform. */
void clg_section_capabilities(ClgDocument *document, const char *heading, const ClgValues *properties);
void clg_section_all_capabilities(ClgDocument *document, const ClgInventory *inventory,
                                  const GPtrArray *devices);
/* A table of ClgDifference. */
void clg_section_difference_table(ClgDocument *document, const char *before_name, const char *after_name,
                                  const GPtrArray *differences);

void clg_section_finding(ClgDocument *document, const ClgFinding *finding);
/* Nothing where it would only repeat the machine's verdict. */
void clg_section_device_verdicts(ClgDocument *document, const ClgDiagnosis *diagnosis);
void clg_section_verdict(ClgDocument *document, const ClgVerdict *verdict, const ClgDiagnosis *diagnosis);

/* "NVIDIA H100, driver 550.54" */
char *clg_section_name_run(const ClgRun *run);
ClgTone clg_result_get_tone(const ClgResult *result);
/* A heading, the table of results, and their plans. */
void clg_section_results(ClgDocument *document, const ClgRun *run);
/* A few lines of what each kernel that passed has printed. */
void clg_section_output(ClgDocument *document, const ClgRun *run);
/* The message, output and log of each result that is a problem. */
void clg_section_failures(ClgDocument *document, const ClgRun *run);
/* One row for each run of a device. */
void clg_section_run_list(ClgDocument *document, const ClgKnownDevice *device);

void clg_section_comparison_verdict(ClgDocument *document, const ClgComparison *comparison);
void clg_section_comparison_table(ClgDocument *document, const ClgComparison *comparison);
/* The conditions that differ, or a line saying that none does. */
void clg_section_other_changes(ClgDocument *document, const ClgComparison *comparison);
