#include "test.h"

#include <stdlib.h>
#include <string.h>

// Precedes each block. With 16 bytes, blocks are aligned as malloc's are and no better.
typedef struct block_header {
    _Alignas(16) size_t size;
} block_header;

static void *allocate(void *user, size_t size) {
    test_heap *heap = user;
    assert_true(size > 0);
    heap->requests++;
    bool due = heap->requests == heap->fail_at || (heap->keep_failing && heap->requests > heap->fail_at);
    if (heap->fail_at != 0 && due) {
        heap->refusals++;
        return NULL;
    }
    block_header *header = size <= SIZE_MAX - sizeof *header ? malloc(sizeof *header + size) : NULL;
    if (!header)
        return NULL;
    header->size = size;
    heap->live_blocks++;
    heap->live_bytes += size;
    if (heap->live_bytes > heap->peak_bytes)
        heap->peak_bytes = heap->live_bytes;
    return memset(header + 1, 0xcd, size);
}

static void release(void *user, void *block, size_t size) {
    test_heap *heap = user;
    assert_non_null(block);
    block_header *header = (block_header *)block - 1;
    assert_int_equal(size, header->size);
    heap->live_blocks--;
    heap->live_bytes -= size;
    free(header);
}

knt_allocator test_heap_allocator(test_heap *heap) {
    return (knt_allocator){.allocate = allocate, .release = release, .user = heap};
}

void test_heap_fail_nth(test_heap *heap, size_t nth) {
    heap->fail_at = nth == 0 ? 0 : heap->requests + nth;
    heap->refusals = 0;
}
