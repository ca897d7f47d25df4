// What libFuzzer calls, and what replay.c calls in its place.
#ifndef KINETREE_FUZZ_TARGET_H
#define KINETREE_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
