/* What the tests share. */
#pragma once

#include "model/run.h"

#include <json-glib/json-glib.h>

/* Call it first. Gives the test a private, empty history, and PoCL as its only driver. */
void clg_test_init(int *argc, char ***argv);

/* PoCL's library, as its .icd file names it. */
const char *clg_test_pocl(void);

/* A new folder that is removed when the test program ends. */
char *clg_test_folder(void);

typedef struct {
    int status;
    char *out;
    char *err;
    JsonNode *json; /* standard output, parsed, if the arguments hold --json */
} ClgTestCli;

/* Runs clgauge-cli with `arguments`, split as a shell would; leading NAME=value words set variables. */
ClgTestCli *clg_test_cli(const char *arguments, ...) G_GNUC_PRINTF(1, 2);
void clg_test_cli_free(ClgTestCli *cli);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgTestCli, clg_test_cli_free)

/* A made-up whole run: a sort, two FFTs and printf, five close rounds each; the sort takes `seconds`. */
ClgRun *clg_test_run(const char *device, const char *driver_version, double seconds);
