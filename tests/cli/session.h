/* What the tests of the command line share: reading its JSON, files to give it, and runs to interrupt. */
#pragma once

#include "support.h"

/* The values at a JSONPath in the output, joined by commas; strings are bare. It holds until the next call.
 */
const char *clg_test_get(const ClgTestCli *cli, const char *path);

#define assert_json(cli, path, expected) g_assert_cmpstr(clg_test_get(cli, path), ==, expected)
#define assert_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

/* Writes a file in a new folder, and gives its path. */
char *clg_test_file(const char *name, const char *contents, gssize length);
/* Empties the history. */
void clg_test_forget_runs(void);

/* Starts clgauge-cli with `fault` chosen, and with pipes for its standard output and error. */
GSubprocess *clg_test_start(const char *fault, const char *arguments);
/* Reads its standard error up to `text`, and gives what was read. */
char *clg_test_await_note(GSubprocess *process, const char *text);
/* Waits for it to end, which it must do by itself. */
ClgTestCli *clg_test_collect(GSubprocess *process);
