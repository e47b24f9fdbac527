/* kernel. */
#include "cli/command.h"
#include "cli/devices.h"
#include "cli/terminal.h"
#include "cli/watcher.h"

static void add_part(ClgDocument *document, const char *heading, const char *text)
{
    if (!text || !*text)
        return;
    clg_document_add_heading(document, 3, heading);
    clg_document_add_code(document, text);
}

static void show_result(ClgDocument *document, const ClgDevice *device, const ClgKernelResult *result)
{
    g_autofree char *buffer = result->dump ? g_strdup_printf(_("Buffer “%s”"), result->dump_name) : NULL;

    clg_document_add_verdict(document, result->status == CLG_STATUS_OK ? CLG_TONE_GOOD : CLG_TONE_BAD,
                             result->message);
    clg_document_add_paragraph(document, CLG_TONE_QUIET, _("Device:"), clg_device_get_name(device));
    add_part(document, _("Build log"), result->build_log);
    add_part(document, _("What the driver printed"), result->chatter);
    add_part(document, _("Output"), result->output);
    add_part(document, buffer, result->dump);
}

static gboolean refuse_misfit(const ClgKernelResult *result, const ClgKernelJob *job, GError **error)
{
    g_autoptr(GString) options = g_string_new(result->suggested);

    if (options->len == 0 || g_strcmp0(job->arguments, result->suggested) == 0)
        return clg_refuse(error, result->message);
    g_string_replace(options, " ", " --arg ", 0);
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("%s\nArguments that fit: --arg %s"), result->message,
                options->str);
    return FALSE;
}

static gboolean run_on(ClgCall *call, const ClgDevice *device, const ClgKernelJob *job, GError **error)
{
    clg_terminal_show_progress(_("Building and running the kernel…"));

    g_autoptr(ClgKernelResult) result = clg_kernel_run(device, job, clg_watcher_get_cancellable(), error);
    if (!result)
        return FALSE;
    if (result->misfit)
        return refuse_misfit(result, job, error);
    if (call->json)
        clg_json_add_kernel(call->json, result);
    else
        show_result(call->document, device, result);
    call->problem = result->status != CLG_STATUS_OK;
    return TRUE;
}

gboolean clg_command_kernel(ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    g_autofree char *arguments = options->arguments ? g_strjoinv(" ", options->arguments) : NULL;
    ClgKernelJob job = {.path = g_str_equal(options->words[0], "-") ? "/dev/stdin" : options->words[0],
                        .name = options->name,
                        .options = options->build_options,
                        .global = options->global,
                        .local = options->local,
                        .arguments = arguments,
                        .dump = options->dump,
                        .timeout = options->timeout};
    gboolean can_be_read_twice =
        g_file_test(job.path, G_FILE_TEST_IS_REGULAR) || !g_file_test(job.path, G_FILE_TEST_EXISTS);

    if (can_be_read_twice && !clg_kernel_check(&job, error))
        return FALSE;

    g_autoptr(ClgInventory) inventory = clg_cli_probe(options, options->driver, error);
    g_autoptr(GPtrArray) devices = inventory ? clg_cli_select_working(options, inventory, error) : NULL;
    return devices && run_on(call, clg_devices_prefer_gpu(devices), &job, error);
}
