#include "worker/user-kernel/launch.h"

#include "model/result.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 20,
    MAX_REPEATS = 9,
};

/* A first launch that takes longer is its own timing; the repeats of a quicker one get a budget. */
static const double REPEAT_BELOW_SECONDS = 5;
static const double REPEAT_BUDGET_SECONDS = 0.25;

typedef struct {
    ClgSession *session;
    cl_kernel kernel;
    GVariant *arguments; /* a record for each */
    cl_mem *buffers;     /* for each argument; NULL where it is not a buffer */
    cl_uint dimensions;
    size_t global[3];
    size_t local[3]; /* zeros for the driver's choice */
} Launch;

/* A half holds whole numbers exactly only below 2048. */
static guint16 to_half(guint whole, guint binary_places)
{
    if (whole == 0)
        return 0;
    guint top = g_bit_storage(whole) - 1;
    return (top + 15 - binary_places) << 10 | ((whole << (10 - top)) & 0x3ff);
}

/* Random integers cover their type's range, and random reals lie from 0 to 1. */
static void store_number(guint8 *target, guint width, gboolean real, guint64 index, GRand *random)
{
    guint64 whole = random ? (guint64)g_rand_int(random) << 32 | g_rand_int(random) : index;

    if (real && width == 8)
        *(double *)target = random ? (double)(whole >> 11) * 0x1p-53 : (double)whole;
    else if (real && width == 4)
        *(float *)target = random ? (float)(whole >> 40) * 0x1p-24F : (float)whole;
    else if (real)
        *(guint16 *)target = to_half(whole % 2048, random ? 11 : 0);
    else
        memcpy(target, (guint8 *)&whole + (G_BYTE_ORDER == G_BIG_ENDIAN ? 8 - width : 0), width);
}

static gboolean fill_buffer(Launch *launch, gsize position, GVariant *argument, GError **error)
{
    const char *fill = clg_record_get_string(argument, "fill");
    gsize bytes = clg_record_get_number(argument, "bytes");
    guint width = clg_record_get_number(argument, "width");
    gboolean real = clg_record_get_number(argument, "real");
    gboolean zero = g_str_equal(fill, "zero");
    g_autoptr(GRand) random = g_str_equal(fill, "random") ? g_rand_new_with_seed(position) : NULL;
    g_autofree guint8 *chunk = g_malloc0(CHUNK_BYTES);

    for (gsize offset = 0; offset < bytes; offset += CHUNK_BYTES) {
        gsize length = MIN(CHUNK_BYTES, bytes - offset);
        for (gsize at = 0; at < length && !zero; at += width)
            store_number(chunk + at, width, real, (offset + at) / width, random);
        if (!clg_session_write(launch->session, launch->buffers[position], offset, length, chunk, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean set_argument(Launch *launch, gsize position, GError **error)
{
    g_autoptr(GVariant) argument = g_variant_get_child_value(launch->arguments, position);
    g_autoptr(GVariant) scalar = g_variant_lookup_value(argument, "value", G_VARIANT_TYPE_BYTESTRING);
    gsize bytes = clg_record_get_number(argument, "bytes");
    const void *value = scalar ? g_variant_get_data(scalar) : NULL;

    if (clg_record_is(argument, "buffer")) {
        if (!launch->buffers[position])
            launch->buffers[position] = clg_session_buffer(launch->session, bytes, error);
        if (!launch->buffers[position] || !fill_buffer(launch, position, argument, error))
            return FALSE;
        value = &launch->buffers[position];
        bytes = sizeof(cl_mem);
    }

    g_autofree char *call = g_strdup_printf("clSetKernelArg(%" G_GSIZE_FORMAT ")", position);
    return clg_cl_check(clSetKernelArg(launch->kernel, position, bytes, value), call, error);
}

/* Every execution starts from freshly filled buffers. */
static gboolean execute(Launch *launch, double *seconds, GError **error)
{
    clg_enter(CLG_STAGE_CHECK);
    for (gsize i = 0; i < g_variant_n_children(launch->arguments); i++)
        if (!set_argument(launch, i, error))
            return FALSE;
    if (!clg_session_finish(launch->session, error))
        return FALSE;

    clg_enter(CLG_STAGE_LAUNCH);
    double start = clg_now();
    cl_int code =
        clEnqueueNDRangeKernel(launch->session->queue, launch->kernel, launch->dimensions, NULL,
                               launch->global, launch->local[0] ? launch->local : NULL, 0, NULL, NULL);
    if (!clg_cl_check(code, "clEnqueueNDRangeKernel", error) || !clg_session_finish(launch->session, error))
        return FALSE;
    *seconds = clg_now() - start;
    return TRUE;
}

static gboolean send_dump(Launch *launch, GVariant *request, GError **error)
{
    gsize bytes = clg_record_get_number(request, "dump-bytes");
    g_autofree guint8 *data = g_malloc0(bytes);

    if (bytes == 0)
        return TRUE;
    clg_enter(CLG_STAGE_CHECK);
    if (!clg_session_read(launch->session, launch->buffers[clg_record_get_number(request, "dump")], 0, bytes,
                          data, error))
        return FALSE;
    clg_send(
        clg_record_new("dump", "data", g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, bytes, 1), NULL));
    return TRUE;
}

/* The first launch includes the driver's last step of compiling, so the time is taken from further ones. What
 * they print is thrown away. */
static gboolean repeat_silently(Launch *launch, double *seconds, GError **error)
{
    double samples[MAX_REPEATS];
    gsize count = 0;
    double start = clg_now();
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);

    fflush(stdout);
    dup2(nowhere, STDOUT_FILENO);
    close(nowhere);
    do {
        if (!execute(launch, &samples[count++], error))
            return FALSE;
    } while (count < MAX_REPEATS && clg_now() - start < REPEAT_BUDGET_SECONDS);
    *seconds = clg_median(samples, count);
    return TRUE;
}

static cl_uint read_sizes(GVariant *request, const char *key, size_t sizes[3])
{
    g_autoptr(GVariant) list = g_variant_lookup_value(request, key, G_VARIANT_TYPE("at"));
    gsize count;
    const guint64 *numbers = g_variant_get_fixed_array(list, &count, sizeof *numbers);

    for (gsize i = 0; i < count; i++)
        sizes[i] = numbers[i];
    return count;
}

gboolean clg_launch_user_kernel(ClgSession *session, cl_kernel kernel, GVariant *request, GError **error)
{
    g_autoptr(GVariant) arguments = g_variant_lookup_value(request, "arguments", G_VARIANT_TYPE("aa{sv}"));
    g_autofree cl_mem *buffers = g_new0(cl_mem, g_variant_n_children(arguments));
    Launch launch = {session, kernel, arguments, buffers};
    double seconds;

    launch.dimensions = read_sizes(request, "global", launch.global);
    read_sizes(request, "local", launch.local);
    if (!execute(&launch, &seconds, error) || !send_dump(&launch, request, error))
        return FALSE;
    if (seconds < REPEAT_BELOW_SECONDS && !repeat_silently(&launch, &seconds, error))
        return FALSE;
    clg_send(clg_record_new("time", "seconds", g_variant_new_double(seconds), NULL));
    return TRUE;
}
