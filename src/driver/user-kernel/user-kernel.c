/* Two workers do the job: one builds the file and describes its kernels, and once the user's arguments are
 * known to fit, the other launches. */
#include "driver/user-kernel/user-kernel.h"

#include "driver/user-kernel/fit.h"
#include "driver/user-kernel/source.h"
#include "driver/worker.h"
#include "model/privacy.h"

#include <dirent.h>
#include <unistd.h>

typedef struct {
    const ClgKernelJob *job;
    const ClgDevice *device;
    GCancellable *cancellable;
    char *source;
    char *options;
    DIR *folder;
    ClgLaunch launch;
    GPtrArray *kernels; /* the worker's "kernel" records */
    guint dump_position;
    ClgKernelResult *result;
} Attempt;

static void attempt_clear(Attempt *attempt)
{
    g_free(attempt->source);
    g_free(attempt->options);
    g_clear_pointer(&attempt->folder, closedir);
    g_clear_pointer(&attempt->launch.arguments, g_array_unref);
    g_clear_pointer(&attempt->kernels, g_ptr_array_unref);
    g_clear_pointer(&attempt->result, clg_kernel_result_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

void clg_kernel_result_free(ClgKernelResult *result)
{
    g_free(result->message);
    g_strfreev(result->kernels);
    g_free(result->name);
    g_free(result->suggested);
    g_free(result->build_log);
    g_free(result->output);
    g_free(result->chatter);
    g_free(result->dump_name);
    g_strfreev(result->dump_values);
    g_free(result->dump);
    g_free(result);
}

static gboolean read_job(Attempt *attempt, GError **error)
{
    const ClgKernelJob *job = attempt->job;

    attempt->launch.arguments = clg_arguments_parse(job->arguments, error);
    if (!attempt->launch.arguments || !clg_range_parse(job->global, &attempt->launch.global, error) ||
        !clg_range_parse(job->local, &attempt->launch.local, error))
        return FALSE;
    attempt->source = clg_source_read(job->path, error);
    return attempt->source != NULL;
}

gboolean clg_kernel_check(const ClgKernelJob *job, GError **error)
{
    g_auto(Attempt) attempt = {job};
    return read_job(&attempt, error);
}

/* Drivers split their options at spaces, quoted or not, so such a folder goes by its open descriptor. */
static void include_own_folder(Attempt *attempt, GString *options)
{
    g_autofree char *path = g_canonicalize_filename(attempt->job->path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);

    attempt->folder = strchr(folder, ' ') ? opendir(folder) : NULL;
    if (attempt->folder)
        g_string_append_printf(options, " -I /proc/%d/fd/%d", getpid(), dirfd(attempt->folder));
    else
        g_string_append_printf(options, " -I %s", folder);
}

static char *compose_options(Attempt *attempt)
{
    const char *version = clg_values_get_string(attempt->device->properties, "CL_DEVICE_VERSION");
    GString *options = g_string_new(attempt->job->options);

    if (clg_opencl_is_at_least(version, "1.2"))
        g_string_append(options, " -cl-kernel-arg-info");
    if (strstr(attempt->source, "#include"))
        include_own_folder(attempt, options);
    return g_string_free(options, FALSE);
}

static const ClgArgument *dumped_argument(const Attempt *attempt)
{
    return &g_array_index(attempt->launch.arguments, ClgArgument, attempt->dump_position);
}

static void take_dump(Attempt *attempt, GVariant *record)
{
    g_autoptr(GVariant) data = g_variant_lookup_value(record, "data", G_VARIANT_TYPE_BYTESTRING);
    ClgKernelResult *result = attempt->result;

    if (!data || !result->dump_name || result->dump)
        return;

    const ClgArgument *argument = dumped_argument(attempt);
    result->dump_values =
        clg_numbers_format(&argument->type, g_variant_get_data(data), g_variant_get_size(data));
    g_autofree char *table = clg_numbers_tabulate(result->dump_values);
    g_autofree char *note =
        g_strdup_printf(ngettext("[Cut after the first %d number.]", "[Cut after the first %d numbers.]",
                                 CLG_KERNEL_DUMP_LIMIT),
                        CLG_KERNEL_DUMP_LIMIT);
    result->dump = g_strjoin("\n", table, g_variant_get_size(data) < argument->bytes ? note : NULL, NULL);
}

static void take_record(GVariant *record, gpointer data)
{
    Attempt *attempt = data;
    ClgKernelResult *result = attempt->result;

    if (clg_record_is(record, "kernel") && clg_record_get_string(record, "name")) {
        g_ptr_array_add(attempt->kernels, g_variant_ref(record));
    } else if (clg_record_is(record, "build-log") && clg_record_get_string(record, "text")) {
        g_autofree char *log = clg_source_annotate_log(attempt->source, attempt->job->path,
                                                       clg_record_get_string(record, "text"));
        g_free(result->build_log);
        result->build_log = clg_redact(log);
    } else if (clg_record_is(record, "dump")) {
        take_dump(attempt, record);
    } else if (clg_record_is(record, "time")) {
        result->seconds = clg_record_get_double(record, "seconds");
    }
}

/* Sets the result's status, and gives what the worker printed. */
static char *ask_worker(Attempt *attempt, GVariant *request)
{
    ClgKernelResult *result = attempt->result;
    g_auto(ClgOutcome) outcome = {0};
    ClgWorkerOptions options = {.device = attempt->device,
                                .timeout = attempt->job->timeout,
                                .output_limit = CLG_KERNEL_OUTPUT_LIMIT,
                                .on_record = take_record,
                                .data = attempt};

    clg_worker_run(request, &options, attempt->cancellable, &outcome);
    result->status = clg_outcome_to_status(&outcome);
    if (result->status != CLG_STATUS_OK) {
        result->message = g_strdup(outcome.message);
        result->chatter = g_strdup(outcome.chatter);
        result->seconds = 0;
    }

    g_autofree char *note =
        g_strdup_printf(_("[Cut after the first %d MiB.]"), CLG_KERNEL_OUTPUT_LIMIT >> 20);
    return g_strjoin("\n", outcome.output ? outcome.output : "", outcome.output_cut ? note : NULL, NULL);
}

static gboolean fit(Attempt *attempt, GError **error)
{
    const ClgKernelJob *job = attempt->job;
    ClgKernelResult *result = attempt->result;
    ClgLaunch *launch = &attempt->launch;
    GVariant *kernel = clg_fit_choose_kernel(attempt->kernels, job->name, error);

    if (!kernel)
        return FALSE;
    result->name = g_strdup(clg_record_get_string(kernel, "name"));
    result->suggested = clg_fit_suggest_arguments(kernel, launch);
    if (!clg_fit_check_arguments(kernel, launch, error) ||
        !clg_fit_to_device(kernel, attempt->device, attempt->options, launch, error))
        return FALSE;
    if (!job->dump || !*job->dump)
        return TRUE;
    result->dump_name = clg_fit_find_buffer(kernel, launch, job->dump, &attempt->dump_position, error);
    return result->dump_name != NULL;
}

static GVariant *range_to_variant(const ClgRange *range)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, range->sizes, range->dimensions, sizeof(guint64));
}

static GVariant *compose_launch(const Attempt *attempt)
{
    const ClgLaunch *launch = &attempt->launch;
    GVariantBuilder arguments;
    guint64 dump_bytes = 0;

    g_variant_builder_init(&arguments, G_VARIANT_TYPE("aa{sv}"));
    for (guint i = 0; i < launch->arguments->len; i++)
        g_variant_builder_add_value(
            &arguments, clg_argument_to_record(&g_array_index(launch->arguments, ClgArgument, i)));
    if (attempt->result->dump_name)
        dump_bytes = MIN(dumped_argument(attempt)->bytes,
                         (guint64)CLG_KERNEL_DUMP_LIMIT * dumped_argument(attempt)->type.width);
    return clg_record_new(
        "kernel", "source", clg_record_text(attempt->source), "options", clg_record_text(attempt->options),
        "name", clg_record_text(attempt->result->name), "arguments", g_variant_builder_end(&arguments),
        "global", range_to_variant(&launch->global), "local", range_to_variant(&launch->local), "dump",
        g_variant_new_uint64(attempt->dump_position), "dump-bytes", g_variant_new_uint64(dump_bytes), NULL);
}

static void launch(Attempt *attempt)
{
    ClgKernelResult *result = attempt->result;

    result->output = ask_worker(attempt, compose_launch(attempt));
    if (!result->dump)
        g_clear_pointer(&result->dump_name, g_free);

    g_autofree char *global = clg_range_format(&attempt->launch.global);
    g_autofree char *time = clg_format_seconds(result->seconds);
    if (result->status == CLG_STATUS_OK) {
        result->message =
            g_strdup_printf(_("“%s” ran in %s, with a global size of %s."), result->name, time, global);
    } else if (result->status != CLG_STATUS_FAILED) {
        g_autofree char *cause = result->message;
        result->message = g_strjoin(
            "\n", cause,
            result->status == CLG_STATUS_HUNG
                ? _("The kernel may be the cause: look for a loop that never ends, or a barrier that some "
                    "work-items never reach.")
                : _("The kernel may be the cause: look for an index outside its buffer."),
            NULL);
    }
}

static void build_and_launch(Attempt *attempt)
{
    ClgKernelResult *result = attempt->result;
    g_autoptr(GError) misfit = NULL;

    g_free(ask_worker(attempt, clg_record_new("kernel", "source", clg_record_text(attempt->source), "options",
                                              clg_record_text(attempt->options), NULL)));
    result->kernels = clg_fit_list_names(attempt->kernels);
    if (result->status != CLG_STATUS_OK)
        return;
    if (fit(attempt, &misfit)) {
        launch(attempt);
        return;
    }
    result->status = CLG_STATUS_FAILED;
    result->misfit = TRUE;
    result->message = g_utf8_make_valid(misfit->message, -1);
}

ClgKernelResult *clg_kernel_run(const ClgDevice *device, const ClgKernelJob *job, GCancellable *cancellable,
                                GError **error)
{
    g_auto(Attempt) attempt = {job, device, cancellable};

    if (!read_job(&attempt, error))
        return NULL;
    attempt.options = compose_options(&attempt);
    attempt.kernels = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    attempt.result = g_new0(ClgKernelResult, 1);
    build_and_launch(&attempt);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;

    char **texts[] = {&attempt.result->build_log, &attempt.result->output, &attempt.result->chatter};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!*texts[i])
            *texts[i] = g_strdup("");
    return g_steal_pointer(&attempt.result);
}
