/* Made-up machines, and readers of each format that share no code with our writers. */
#pragma once

#include "report/export.h"
#include "support.h"

/* The formats that hold a whole report, ended by NULL. */
extern const char *const whole_formats[];

/* One working device with a run under each of two drivers, and enough capabilities to fill pages. */
ClgMachine *make_healthy_machine(void);
/* A GPU that no driver offers, a driver that crashed, and no device. */
ClgMachine *make_broken_machine(void);
/* `text` is every name, label, condition, finding, message and log that comes from outside. */
ClgMachine *make_machine_saying(const char *text);
/* The sort got twice as fast, and printf broke. */
ClgComparison *make_comparison(void);

/* Exports to a new file and gives its path. */
char *export_as(const ClgSubject *subject, const char *suffix);
/* The output of a shell command, which must succeed; "$1" is `path`. */
char *read_with(const char *command, const char *path);
/* The value of an XPath expression on an HTML or SVG file, or on what cmark-gfm makes of a Markdown file. */
char *query(const char *path, const char *xpath);
/* What a Python expression prints; `data` is the parsed JSON, or the CSV's rows as dictionaries. */
char *evaluate(const char *path, const char *expression);
/* The text that a person would see in the file, with each run of white space as one space. */
char *read_text(const char *path);

void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);
/* `parts` ends with NULL. */
void assert_in_order(const char *text, const char *const *parts);
/* Frees `actual`. */
void assert_taken(char *actual, const char *expected);
