/* A subject, worked out: what each format is written from. */
#pragma once

#include "report/document.h"
#include "report/export.h"

struct ClgReport {
    ClgMachine *machine; /* narrowed to the subject's device; NULL for a report on runs or a comparison */
    const ClgComparison *comparison;
    ClgHistory *history; /* every run that the report covers */
    GPtrArray *featured; /* those that are shown in full, newest first; whole wherever they can be read */
    const char *chart;
};

ClgReport *clg_report_new(const ClgSubject *subject);
void clg_report_free(ClgReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgReport, clg_report_free)

/* The report as a document, with or without charts. */
ClgDocument *clg_report_compose(const ClgReport *report, gboolean with_charts);

/* The chart that a picture is to show. */
ClgChart *clg_report_choose_chart(const ClgReport *report, GError **error);
/* Adds the charts that are worth their room. */
void clg_report_add_charts(const ClgReport *report, ClgDocument *document);
