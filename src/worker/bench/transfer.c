#include "worker/bench/transfer.h"

/* Unaligned memory takes some drivers off their fast path. */
enum {
    PAGE = 4096
};

static gpointer host_of(const ClgBench *bench)
{
    return ((const ClgTransfer *)bench->state)->host;
}

static gboolean fill_both(ClgBench *bench, GError **error)
{
    guint64 words = bench->size / sizeof(guint32);

    bench->work = 1e-9 * (double)bench->size;
    clg_fill_random(bench, host_of(bench), 0, words);
    return clg_bench_make_result(bench, words, error) && clg_transfer_upload(bench, error);
}

gboolean clg_transfer_prepare_ordinary(ClgBench *bench, GError **error)
{
    ((ClgTransfer *)bench->state)->host = g_aligned_alloc(1, bench->size, PAGE);
    return fill_both(bench, error);
}

gboolean clg_transfer_prepare_pinned(ClgBench *bench, GError **error)
{
    ClgTransfer *transfer = bench->state;
    cl_int code;
    cl_mem pinned = clCreateBuffer(bench->session->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                   bench->size, NULL, &code);

    if (!clg_cl_check(code, "clCreateBuffer", error))
        return FALSE;
    transfer->pinned = clg_session_own_memory(bench->session, pinned);
    transfer->queue = bench->session->queue;
    transfer->host = clEnqueueMapBuffer(transfer->queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                        bench->size, 0, NULL, NULL, &code);
    return clg_cl_check(code, "clEnqueueMapBuffer", error) && fill_both(bench, error);
}

gboolean clg_transfer_upload(ClgBench *bench, GError **error)
{
    return clg_session_write(bench->session, bench->result, 0, bench->size, host_of(bench), error);
}

gboolean clg_transfer_download(ClgBench *bench, GError **error)
{
    return clg_session_read(bench->session, bench->result, 0, bench->size, host_of(bench), error);
}

gboolean clg_transfer_poison_host(ClgBench *bench, GError **error)
{
    memset(host_of(bench), 0xff, bench->size);
    return TRUE;
}

gboolean clg_transfer_check_host(ClgBench *bench, GError **error)
{
    return clg_inspect_random(bench, host_of(bench), 0, bench->result_words, error);
}

void clg_transfer_clear(gpointer state)
{
    ClgTransfer *transfer = state;

    if (!transfer->pinned) {
        g_aligned_free(transfer->host);
    } else if (transfer->host) {
        clEnqueueUnmapMemObject(transfer->queue, transfer->pinned, transfer->host, 0, NULL, NULL);
        clFinish(transfer->queue);
    }
}
