// Makes glTF files from a short text, for the tests and for the fuzzer's seeds.
//
// The text holds the members of the top-level object, with ' for ". "asset" is added unless it is there, and
// binary data is spelled as numbers, which all go to buffer 0:
//   an accessor with 'data':[...] gets a view of its own, its count, and by default the component type float;
//   a buffer view with 'u8', 'i8', 'u16', 'i16', 'u32' or 'f32':[...] gets its place in the buffer, and with
//   'meshopt':{'mode':..., 'byteStride':..., 'filter':...} it is compressed as well.
// In a list of floats, null is NaN.
#ifndef KINETREE_TEST_BUILDER_H
#define KINETREE_TEST_BUILDER_H

#include <stddef.h>
#include <stdint.h>

// `data` is from malloc, and has a NUL after its `size` bytes.
typedef struct test_bytes {
    char *data;
    size_t size;
} test_bytes;

void test_append(test_bytes *bytes, const void *data, size_t size);

// A copy of `text` with " for '.
test_bytes test_quoted(const char *text);

test_bytes test_build_glb(const char *members);

// A .gltf with its buffer in a data URI.
test_bytes test_build_embedded(const char *members);

// A .gltf whose buffer, which goes to `binary`, is at `uri`.
test_bytes test_build_external(const char *members, const char *uri, test_bytes *binary);

#endif
