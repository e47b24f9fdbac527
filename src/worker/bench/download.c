/* From the device to ordinary host memory. */
#include "worker/bench/transfer.h"

const ClgBenchClass clg_bench_download = {sizeof(ClgTransfer),     clg_transfer_prepare_ordinary,
                                          clg_transfer_download,   clg_transfer_poison_host,
                                          clg_transfer_check_host, clg_transfer_clear};
