/* What the transfer tests share: the same random words in host memory and in a buffer. They are always
 * copied, since mapping memory that the device shares with the host moves nothing. */
#pragma once

#include "worker/bench/data.h"

typedef struct {
    gpointer host;
    cl_mem pinned; /* the buffer that `host` maps, or NULL */
    cl_command_queue queue;
} ClgTransfer;

gboolean clg_transfer_prepare_ordinary(ClgBench *bench, GError **error);
gboolean clg_transfer_prepare_pinned(ClgBench *bench, GError **error);
gboolean clg_transfer_upload(ClgBench *bench, GError **error);
gboolean clg_transfer_download(ClgBench *bench, GError **error);
gboolean clg_transfer_poison_host(ClgBench *bench, GError **error);
gboolean clg_transfer_check_host(ClgBench *bench, GError **error);
void clg_transfer_clear(gpointer state);
