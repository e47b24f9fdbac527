/* Reads every pixel of a square image of four 32-bit channels. */
#include "worker/bench/data.h"

enum {
    ROWS = 16,
    CHANNELS = 4
};

typedef struct {
    cl_mem image;
    guint width_bits;
} ImageReads;

static gboolean make_image(ClgBench *bench, GError **error)
{
    ImageReads *reads = bench->state;
    size_t side = 1U << reads->width_bits;
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    cl_int code;
    cl_mem pixels = clg_bench_make_input(bench, side * side * CHANNELS, clg_fill_random, error);

    if (!pixels)
        return FALSE;
    reads->image =
        clCreateImage2D(bench->session->context, CL_MEM_READ_ONLY, &format, side, side, 0, NULL, &code);
    if (!clg_cl_check(code, "clCreateImage2D", error))
        return FALSE;
    clg_session_own_memory(bench->session, reads->image);
    code = clEnqueueCopyBufferToImage(bench->session->queue, pixels, reads->image, 0, (size_t[]){0, 0, 0},
                                      (size_t[]){side, side, 1}, 0, NULL, NULL);
    return clg_cl_check(code, "clEnqueueCopyBufferToImage", error) &&
           clg_session_finish(bench->session, error);
}

static gboolean prepare(ClgBench *bench, GError **error)
{
    ImageReads *reads = bench->state;
    guint64 pixels = bench->size / (CHANNELS * sizeof(guint32));
    g_autofree char *definitions = g_strdup_printf("#define ROWS %d", ROWS);

    if (!clg_session_get_number(bench->session, CL_DEVICE_IMAGE_SUPPORT, sizeof(cl_bool)))
        return clg_bench_unsupported(error, _("The device has no images."));
    clg_bench_plan_work_group(bench, 128);
    reads->width_bits = clg_floor_log2(pixels) / 2;
    bench->work = 1e-9 * (double)bench->size;
    return clg_bench_build_kernel(bench, definitions, "image-read.cl", "read_pixels", error) &&
           make_image(bench, error) && clg_bench_make_result(bench, pixels / ROWS, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    const ImageReads *reads = bench->state;
    return clg_bench_launch(bench, bench->kernel, bench->result_words / bench->planned_work_group, error,
                            {reads->image}, {bench->result}, {.number = reads->width_bits});
}

static guint32 expected_sum(const ClgBench *bench, guint64 item)
{
    guint bits = ((const ImageReads *)bench->state)->width_bits;
    guint32 top = (item >> bits) * ROWS, column = item & ((1U << bits) - 1), sum = 0;

    for (guint row = top; row < top + ROWS; row++)
        sum += clg_sum_random(bench->seed, ((row << bits) + column) * CHANNELS, CHANNELS);
    return sum;
}

static gboolean check(ClgBench *bench, GError **error)
{
    return clg_bench_expect(bench, expected_sum, error);
}

const ClgBenchClass clg_bench_image_read = {sizeof(ImageReads), prepare, execute, clg_bench_poison, check};
