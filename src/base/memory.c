#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Lies just before each aligned block, so that callers need not remember sizes.
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

void *knti_allocate(const knt_allocator *allocator, size_t count, size_t size) {
    const size_t overhead = sizeof(block_header) + KNTI_ALIGNMENT - 1;
    if (size != 0 && count > (SIZE_MAX / 2 - overhead) / size)
        return NULL;
    block_header header = {NULL, count * size + overhead};
    header.start =
        allocator->allocate ? allocator->allocate(allocator->user, header.size) : malloc(header.size);
    if (!header.start)
        return NULL;
    char *block = (char *)header.start + overhead;
    block -= (uintptr_t)block % KNTI_ALIGNMENT;
    memcpy(block - sizeof header, &header, sizeof header);
    return block;
}

void *knti_allocate_zeroed(const knt_allocator *allocator, size_t count, size_t size) {
    void *block = knti_allocate(allocator, count, size);
    if (block)
        memset(block, 0, count * size);
    return block;
}

void knti_release(const knt_allocator *allocator, void *block) {
    if (!block)
        return;
    block_header header;
    memcpy(&header, (char *)block - sizeof header, sizeof header);
    if (allocator->release)
        allocator->release(allocator->user, header.start, header.size);
    else
        free(header.start);
}

void *knti_reallocate(const knt_allocator *allocator, void *block, size_t kept, size_t count, size_t size) {
    void *moved = knti_allocate(allocator, count, size);
    if (moved && block) {
        memcpy(moved, block, kept * size);
        knti_release(allocator, block);
    }
    return moved;
}
