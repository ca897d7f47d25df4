#include "builder.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>
#ifdef TEST_HAVE_MESHOPT
#include <meshoptimizer.h>
#endif

enum {
    FIRST_TYPE = 5120,
    FLOAT_TYPE = 5126
};

// By component type.
static const char *const number_keys[] = {"i8", "u8", "i16", "u16", "i32", "u32", "f32"};

void test_append(test_bytes *bytes, const void *data, size_t size) {
    char *grown = realloc(bytes->data, bytes->size + size + 1);
    if (!grown)
        abort();
    if (size > 0)
        memcpy(grown + bytes->size, data, size);
    *bytes = (test_bytes){grown, bytes->size + size};
    grown[bytes->size] = '\0';
}

static void append_text(test_bytes *bytes, const char *text) {
    test_append(bytes, text, strlen(text));
}

static void append_integer(test_bytes *bytes, size_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        test_append(bytes, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

static void pad(test_bytes *bytes, char filler) {
    while (bytes->size % 4 != 0)
        test_append(bytes, &filler, 1);
}

test_bytes test_quoted(const char *text) {
    test_bytes bytes = {0};
    append_text(&bytes, text);
    for (char *quote = strchr(bytes.data, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return bytes;
}

static void set_size(json_t *object, const char *key, size_t value) {
    json_object_set_new(object, key, json_integer((json_int_t)value));
}

static json_t *list_of(json_t *root, const char *key) {
    if (!json_object_get(root, key))
        json_object_set_new(root, key, json_array());
    return json_object_get(root, key);
}

static void expand_accessor(json_t *root, json_t *accessor) {
    json_t *data = json_object_get(accessor, "data");
    if (!data)
        return;
    if (!json_object_get(accessor, "componentType"))
        set_size(accessor, "componentType", FLOAT_TYPE);
    const char *type = json_string_value(json_object_get(accessor, "type"));
    size_t rows = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    set_size(accessor, "count", json_array_size(data) / (type[0] == 'M' ? rows * rows : rows));
    set_size(accessor, "bufferView", json_array_size(list_of(root, "bufferViews")));
    const char *key =
        number_keys[json_integer_value(json_object_get(accessor, "componentType")) - FIRST_TYPE];
    json_array_append_new(list_of(root, "bufferViews"), json_pack("{sO}", key, data));
    json_object_del(accessor, "data");
}

static test_bytes take_numbers(json_t *view) {
    test_bytes bytes = {0};
    for (size_t type = 0; type <= FLOAT_TYPE - FIRST_TYPE; type++) {
        json_t *numbers = json_object_get(view, number_keys[type]);
        for (size_t i = 0; i < json_array_size(numbers); i++) {
            json_t *number = json_array_get(numbers, i);
            float real = json_is_null(number) ? NAN : (float)json_number_value(number);
            uint32_t bits = (uint32_t)json_integer_value(number);
            if (type == FLOAT_TYPE - FIRST_TYPE)
                memcpy(&bits, &real, sizeof bits);
            append_integer(&bytes, bits, type < 2 ? 1 : type < 4 ? 2 : 4);
        }
        json_object_del(view, number_keys[type]);
    }
    return bytes;
}

#ifdef TEST_HAVE_MESHOPT
// Returns the extension's object. Indices must be given as 'u32'.
static json_t *compress(json_t *root, json_t *view, test_bytes *bytes) {
    json_t *stream = json_object_get(view, "meshopt");
    const char *mode = json_string_value(json_object_get(stream, "mode"));
    size_t stride = (size_t)json_integer_value(json_object_get(stream, "byteStride"));
    size_t count = bytes->size / (mode[0] == 'A' ? stride : 4);
    const void *plain = bytes->data;
    unsigned char packed[4096];
    size_t size = mode[0] == 'A'   ? meshopt_encodeVertexBuffer(packed, sizeof packed, plain, count, stride)
                  : mode[0] == 'T' ? meshopt_encodeIndexBuffer(packed, sizeof packed, plain, count)
                                   : meshopt_encodeIndexSequence(packed, sizeof packed, plain, count);
    bytes->size = 0;
    test_append(bytes, packed, size);
    if (!json_object_get(stream, "count"))
        set_size(stream, "count", count);
    set_size(view, "buffer", 1);
    set_size(view, "byteLength", count * stride);
    json_object_set_new(view, "extensions", json_pack("{sO}", "EXT_meshopt_compression", stream));
    json_object_del(view, "meshopt");
    json_object_set_new(root, "buffers", json_pack("[{si}]", "byteLength", (int)sizeof packed));
    return stream;
}
#endif

static void expand_view(json_t *root, json_t *view, test_bytes *binary) {
    test_bytes bytes = take_numbers(view);
    if (!bytes.data)
        return;
#ifdef TEST_HAVE_MESHOPT
    if (json_object_get(view, "meshopt"))
        view = compress(root, view, &bytes);
#else
    (void)root;
#endif
    set_size(view, "buffer", 0);
    set_size(view, "byteOffset", binary->size);
    set_size(view, "byteLength", bytes.size);
    test_append(binary, bytes.data, bytes.size);
    pad(binary, '\0');
    free(bytes.data);
}

static json_t *expand(const char *members, test_bytes *binary) {
    test_bytes text = test_quoted("{\"asset\":{\"version\":\"2.0\"}");
    test_bytes rest = test_quoted(members);
    append_text(&text, *members ? "," : "");
    append_text(&text, rest.data);
    append_text(&text, "}");
    json_error_t error;
    json_t *root = json_loads(text.data, JSON_ALLOW_NUL, &error);
    if (!root) {
        fprintf(stderr, "a test's own JSON is broken: %s, at %s\n", error.text, text.data + error.position);
        abort();
    }
    free(text.data);
    free(rest.data);

    *binary = (test_bytes){0};
    for (size_t i = 0; i < json_array_size(json_object_get(root, "accessors")); i++)
        expand_accessor(root, json_array_get(json_object_get(root, "accessors"), i));
    for (size_t i = 0; i < json_array_size(json_object_get(root, "bufferViews")); i++)
        expand_view(root, json_array_get(json_object_get(root, "bufferViews"), i), binary);
    return root;
}

// Frees `root`.
static test_bytes finish(json_t *root, size_t binary_size, const char *uri) {
    if (binary_size > 0)
        json_array_insert_new(list_of(root, "buffers"), 0,
                              json_pack("{siss*}", "byteLength", (int)binary_size, "uri", uri));
    char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(root);
    return (test_bytes){text, strlen(text)};
}

static void append_chunk(test_bytes *file, const char *type, test_bytes chunk) {
    append_integer(file, chunk.size, 4);
    test_append(file, type, 4);
    test_append(file, chunk.data, chunk.size);
    free(chunk.data);
}

test_bytes test_build_glb(const char *members) {
    test_bytes binary;
    test_bytes text = test_build_external(members, NULL, &binary);
    pad(&text, ' ');
    test_bytes file = {0};
    append_text(&file, "glTF");
    append_integer(&file, 2, 4);
    append_integer(&file, 20 + text.size + (binary.data ? 8 + binary.size : 0), 4);
    append_chunk(&file, "JSON", text);
    if (binary.data)
        append_chunk(&file, "BIN", binary);
    return file;
}

test_bytes test_build_embedded(const char *members) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    test_bytes binary;
    json_t *root = expand(members, &binary);
    test_bytes uri = test_quoted("data:application/octet-stream;base64,");
    for (size_t i = 0; i < binary.size; i += 3) {
        uint32_t bits = 0;
        for (size_t k = 0; k < 3; k++)
            bits = bits << 8 | (i + k < binary.size ? (uint8_t)binary.data[i + k] : 0U);
        for (size_t k = 0; k < 4; k++)
            test_append(&uri, i + k <= binary.size ? &digits[bits >> (18 - 6 * k) & 63] : "=", 1);
    }
    test_bytes text = finish(root, binary.size, uri.data);
    free(uri.data);
    free(binary.data);
    return text;
}

test_bytes test_build_external(const char *members, const char *uri, test_bytes *binary) {
    json_t *root = expand(members, binary);
    return finish(root, binary->size, uri);
}
