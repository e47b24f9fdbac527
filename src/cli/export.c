/* export. Its work lies in a module, since loading Cairo and Pango would double the start of every command.
 */
#include "cli/command.h"

#include <gmodule.h>

gboolean clg_command_export(ClgCall *call, GError **error)
{
    g_autofree char *path = clg_path_of_part("clgauge-export.so");
    GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL);
    __typeof__(clg_export_module_run) *run;

    if (module && g_module_symbol(module, "clg_export_module_run", (gpointer *)&run))
        return run(call, error);
    g_set_error(error, CLG_ERROR, CLG_ERROR_FAILED,
                _("The part of clgauge that writes reports cannot be loaded: %s"), g_module_error());
    return FALSE;
}
