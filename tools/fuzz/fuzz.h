/* What the fuzzers share. */
#pragma once

#include "model/inventory.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Does to an inventory what the front ends do, so that a value that is read wrongly fails where it is used.
 */
void fuzz_use(const ClgInventory *inventory);
