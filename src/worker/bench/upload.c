/* From ordinary host memory to the device. */
#include "worker/bench/transfer.h"

const ClgBenchClass clg_bench_upload = {sizeof(ClgTransfer),     clg_transfer_prepare_ordinary,
                                        clg_transfer_upload,     clg_bench_poison,
                                        clg_bench_expect_random, clg_transfer_clear};
