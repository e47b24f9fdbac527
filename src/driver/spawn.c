#include "driver/spawn.h"

#include "kernels/kernels.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <sys/mman.h>

#define KERNELS "/org/clgauge/kernels/"

static char *find_worker(void)
{
    const char *chosen = g_getenv("CLGAUGE_WORKER");
    return chosen ? g_strdup(chosen) : clg_path_of_part("clgauge-worker");
}

const char *clg_worker_library(const ClgWorkerOptions *options)
{
    return options->device ? options->device->platform->driver->library : options->library;
}

static void isolate(GSubprocessLauncher *launcher, const char *library, const char *worker)
{
    g_autofree char *folder = g_path_get_dirname(worker);
    g_autofree char *bundled_loader = g_build_filename(folder, "loader", NULL);

    /* ocl-icd reads the first; Khronos's loader reads the second, and finds no folder at the first. */
    g_subprocess_launcher_setenv(launcher, "OCL_ICD_VENDORS", library, TRUE);
    g_subprocess_launcher_setenv(launcher, "OCL_ICD_FILENAMES", library, TRUE);
    if (g_file_test(bundled_loader, G_FILE_TEST_IS_DIR)) {
        const char *path = g_subprocess_launcher_getenv(launcher, "LD_LIBRARY_PATH");
        g_autofree char *joined = g_strjoin(":", bundled_loader, path && *path ? path : NULL, NULL);
        g_subprocess_launcher_setenv(launcher, "LD_LIBRARY_PATH", joined, TRUE);
    }
}

static void change_environment(GSubprocessLauncher *launcher, const char *const *changes)
{
    for (; changes && *changes; changes++) {
        g_auto(GStrv) parts = g_strsplit(*changes, "=", 2);
        if (parts[1])
            g_subprocess_launcher_setenv(launcher, parts[0], parts[1], TRUE);
        else
            g_subprocess_launcher_unsetenv(launcher, parts[0]);
    }
}

/* While one thread is in its first call of this, GLib gives another NULL. */
static gpointer load_kernels(gpointer unused)
{
    return clg_kernels_get_resource();
}

/* The worker has no GIO to read them with: each further library slows the loading of every driver. */
static GVariant *list_kernel_sources(void)
{
    static GOnce once = G_ONCE_INIT;
    GResource *kernels = g_once(&once, load_kernels, NULL);
    g_auto(GStrv) names = g_resource_enumerate_children(kernels, KERNELS, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    GVariantBuilder sources;

    g_variant_builder_init(&sources, G_VARIANT_TYPE("a{ss}"));
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strconcat(KERNELS, *name, NULL);
        g_autoptr(GBytes) text = g_resource_lookup_data(kernels, path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
        /* A resource ends in a NUL. */
        g_variant_builder_add(&sources, "{ss}", *name, g_bytes_get_data(text, NULL));
    }
    return g_variant_builder_end(&sources);
}

static GBytes *encode_request(GVariant *request, const ClgWorkerOptions *options)
{
    g_auto(GVariantDict) dict = G_VARIANT_DICT_INIT(request);
    const char *library = clg_worker_library(options);

    if (library)
        g_variant_dict_insert_value(&dict, "library", clg_record_text(library));
    if (options->device) {
        g_variant_dict_insert(&dict, "platform", "t", (guint64)options->device->platform->position);
        g_variant_dict_insert(&dict, "device", "t", (guint64)options->device->position);
        g_variant_dict_insert_value(&dict, "sources", list_kernel_sources());
    }
    return clg_record_encode(g_variant_dict_end(&dict));
}

static gboolean fail_with_errno(GError **error)
{
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
    return FALSE;
}

/* Takes `fd`. GLib closes each given descriptor in the child last, which would undo one that was mapped to
 * its number. */
static int move_above_targets(int fd)
{
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, CLG_RECORD_FD + 1);

    close(fd);
    return moved;
}

/* A file in memory rather than a pipe, so that writing never waits for the worker. */
static gboolean attach_request(GSubprocessLauncher *launcher, GBytes *request, GError **error)
{
    int fd = memfd_create("clgauge-request", MFD_CLOEXEC);

    if (fd < 0 || (fd = move_above_targets(fd)) < 0)
        return fail_with_errno(error);
    g_subprocess_launcher_take_stdin_fd(launcher, fd);
    g_autoptr(GOutputStream) stream = g_unix_output_stream_new(fd, FALSE);
    return g_output_stream_write_all(stream, g_bytes_get_data(request, NULL), g_bytes_get_size(request), NULL,
                                     NULL, error);
}

static gboolean attach_pipe(GSubprocessLauncher *launcher, int target, int *ours, GError **error)
{
    int ends[2];

    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return FALSE;
    *ours = ends[0];
    ends[1] = move_above_targets(ends[1]);
    if (ends[1] < 0)
        return fail_with_errno(error);
    if (target == STDOUT_FILENO)
        g_subprocess_launcher_take_stdout_fd(launcher, ends[1]);
    else if (target == STDERR_FILENO)
        g_subprocess_launcher_take_stderr_fd(launcher, ends[1]);
    else
        g_subprocess_launcher_take_fd(launcher, ends[1], target);
    return g_unix_set_fd_nonblocking(*ours, TRUE, error);
}

GSubprocess *clg_spawn_worker(GVariant *request, const ClgWorkerOptions *options, ClgPipes *pipes,
                              GError **error)
{
    /* This flag lets GLib spawn without copying our address space. The worker closes what it inherits. */
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_INHERIT_FDS);
    g_autoptr(GBytes) encoded = encode_request(request, options);
    g_autofree char *worker = find_worker();
    g_autofree char *locale = clg_locale_folder();
    const char *library = clg_worker_library(options);
    GSubprocess *process = NULL;

    g_subprocess_launcher_setenv(launcher, "CLGAUGE_LOCALE", locale, TRUE);
    change_environment(launcher, options->environment);
    if (library)
        isolate(launcher, library, worker);

    *pipes = (ClgPipes){-1, -1, -1};
    if (attach_request(launcher, encoded, error) &&
        attach_pipe(launcher, CLG_RECORD_FD, &pipes->records, error) &&
        attach_pipe(launcher, STDOUT_FILENO, &pipes->output, error) &&
        attach_pipe(launcher, STDERR_FILENO, &pipes->chatter, error))
        process = g_subprocess_launcher_spawn(launcher, error, worker, NULL);
    if (!process) {
        close(pipes->records);
        close(pipes->output);
        close(pipes->chatter);
    }
    return process;
}
