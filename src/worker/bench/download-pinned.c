/* From the device to host memory of the driver's own. */
#include "worker/bench/transfer.h"

const ClgBenchClass clg_bench_download_pinned = {sizeof(ClgTransfer),     clg_transfer_prepare_pinned,
                                                 clg_transfer_download,   clg_transfer_poison_host,
                                                 clg_transfer_check_host, clg_transfer_clear};
