/* The table of commands, and their help. */
#pragma once

#include "cli/command.h"

typedef struct {
    const char *name;
    gboolean (*run)(ClgCall *call, GError **error);
    ClgTakes takes;
    guint least_words;
    guint most_words;
    const char *promised; /* JSON members that are there even if it found no device or was stopped */
    /* These need _(). */
    const char *usage;
    const char *summary;
    const char *details;
} ClgCommand;

/* NULL for a name that is no command. */
const ClgCommand *clg_commands_find(const char *name);

/* The help of the whole program, and of one command. */
char *clg_commands_describe(void);
char *clg_commands_describe_one(const ClgCommand *command, GOptionContext *context);
