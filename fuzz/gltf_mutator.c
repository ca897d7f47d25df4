// Nearly every change of bytes breaks a file's JSON, and so tests only the parser. Most of the time this
// changes one value of the document instead.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static const char *const values[] = {
    "0",          "1",          "2",       "3",           "4",       "5",        "8",         "12",
    "255",        "65536",      "-1",      "0.5",         "1e-30",   "1e-45",    "1e30",      "3e38",
    "-3e38",      "5120",       "5121",    "5122",        "5123",    "5125",     "5126",      "null",
    "4294967295", "4294967296", "true",    "[]",          "{}",      "[0]",      "[0,1]",     "[{}]",
    "\"\"",       "1e15",       "[0,1,1]", "[-1,2,1e-6]", "[0,0,0]", "\"gone\"", "[1,2,3,4]",
};

static const char *const keys[] = {
    "children", "matrix", "translation", "rotation", "scale",    "mesh",       "skin",       "camera",
    "weights",  "name",   "extras",      "nodes",    "scene",    "byteOffset", "byteStride", "normalized",
    "uri",      "sparse", "targets",     "indices",  "skeleton", "extensions", "bufferView", "buffer",
};

static size_t below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % bound;
}

// A member of an object, or with a NULL key an item of an array.
typedef struct slot {
    json_t *owner;
    const char *key;
    size_t index;
    json_t *value;
} slot;

static slot pick(json_t *root, uint64_t *state) {
    slot at = {.value = root};
    do {
        size_t size = json_object_size(at.value) + json_array_size(at.value);
        if (size == 0)
            break;
        at = (slot){.owner = at.value, .index = below(state, size)};
        void *member = json_object_iter(at.owner);
        for (size_t i = 0; member && i < at.index; i++)
            member = json_object_iter_next(at.owner, member);
        at.key = json_object_iter_key(member);
        at.value = member ? json_object_iter_value(member) : json_array_get(at.owner, at.index);
    } while (below(state, 8) != 0);
    return at;
}

static void change(json_t *root, uint64_t *state) {
    slot at = pick(root, state);
    slot donor = pick(root, state);
    size_t kind = below(state, 8);
    json_t *value = kind % 2 == 0 ? json_loads(values[below(state, sizeof values / sizeof *values)],
                                               JSON_DECODE_ANY, NULL)
                                  : json_deep_copy(donor.value);
    if (kind == 1 && donor.key) {
        json_object_set(at.owner, donor.key, value);
    } else if (kind == 2) {
        json_object_set(at.owner, keys[below(state, sizeof keys / sizeof *keys)], value);
    } else if (kind == 3) {
        json_array_append_new(at.owner, json_deep_copy(at.value));
    } else if (kind == 5) {
        (void)(at.key ? json_object_del(at.owner, at.key) : json_array_remove(at.owner, at.index));
    } else {
        (void)(at.key ? json_object_set(at.owner, at.key, value) : json_array_set(at.owner, at.index, value));
    }
    json_decref(value);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    uint64_t state = seed;
    const uint8_t *end = memchr(data, '\0', size);
    size_t text_size = end ? (size_t)(end - data) : size;
    size_t rest_size = size - text_size;
    size_t kind = below(&state, 8);
    if (kind == 0 && rest_size > 1)
        return text_size + 1 + LLVMFuzzerMutate(data + text_size + 1, rest_size - 1, rest_size - 1);

    json_t *root = kind > 2 ? json_loadb((const char *)data, text_size, JSON_ALLOW_NUL, NULL) : NULL;
    if (root)
        change(root, &state);
    size_t new_size = root ? json_dumpb(root, NULL, 0, JSON_COMPACT) : 0;
    bool fits = new_size > 0 && new_size + rest_size <= max_size;
    if (fits) {
        memmove(data + new_size, data + text_size, rest_size);
        json_dumpb(root, (char *)data, new_size, JSON_COMPACT);
    }
    json_decref(root);
    return fits ? new_size + rest_size : LLVMFuzzerMutate(data, size, max_size);
}
