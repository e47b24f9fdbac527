/* What the commands share. A command fills `json` if there is one, and `document` otherwise. */
#pragma once

#include "cli/options.h"
#include "driver/probe.h"
#include "report/json.h"
#include "report/sections.h"

typedef struct {
    ClgOptions options;
    ClgDocument *document;
    JsonObject *json;
    gboolean problem; /* it ran and found one: exit 1 */
} ClgCall;

/* What a command has filled in is printed even if it then fails. */
gboolean clg_command_list(ClgCall *call, GError **error);
gboolean clg_command_info(ClgCall *call, GError **error);
gboolean clg_command_doctor(ClgCall *call, GError **error);
gboolean clg_command_diff(ClgCall *call, GError **error);
gboolean clg_command_bench(ClgCall *call, GError **error);
gboolean clg_command_ab(ClgCall *call, GError **error);
gboolean clg_command_kernel(ClgCall *call, GError **error);
gboolean clg_command_history(ClgCall *call, GError **error);
gboolean clg_command_compare(ClgCall *call, GError **error);
gboolean clg_command_import(ClgCall *call, GError **error);
gboolean clg_command_export(ClgCall *call, GError **error);
gboolean clg_export_module_run(ClgCall *call, GError **error);

/* {"file": path}: under that key, a path stays one that a script can open. */
static inline JsonObject *clg_describe_file(const char *path)
{
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "file", path);
    return object;
}

/* As code, so that the path is not wrapped and can be copied. */
static inline void clg_call_show_saved(ClgCall *call, const char *path)
{
    clg_document_add_paragraph(call->document, CLG_TONE_PLAIN, NULL, _("Saved:"));
    clg_document_add_code(call->document, path);
}

/* The comparisons that the call's words and --device name, as ClgComparison. */
GPtrArray *clg_call_choose_comparisons(const ClgCall *call, GError **error);
void clg_call_show_comparisons(ClgCall *call, GPtrArray *comparisons);
/* This computer or the file at `path`, with the doctor's diagnosis where one can be had. */
ClgMachine *clg_call_examine(const ClgCall *call, const char *path, GError **error);
