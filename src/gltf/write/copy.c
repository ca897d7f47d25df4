// Copies parts of a loaded document to the output, with their indices, buffer offsets and URIs made to fit
// it. This recurses on the depth of the document, which the loader has limited.
#include <stdio.h>
#include <string.h>

#include "gltf/write/writer.h"

static bool is_key(const char *key, const char *name) {
    return strcmp(key, name) == 0;
}

static bool is_attached(knti_context context) {
    return context.part && context.part->node_map;
}

knti_context knti_context_of(knti_context context, const char *key) {
    // A custom attribute may have any name.
    if (!context.part || context.referred != KNTI_NO_LIST)
        return context;
    if (is_key(key, "extras"))
        return knti_context_in(NULL, KNTI_NO_LIST);
    if (context.is_extensions) {
        context.in_extension = true;
        if (!knti_extension_is_known(key))
            context.owner = KNTI_NO_LIST;
        // Draco's attributes are numbers of its own; like an accessor, it refers only to a buffer view.
        if (is_key(key, "KHR_draco_mesh_compression"))
            context.owner = KNTI_ACCESSORS;
    }
    context.is_extensions = is_key(key, "extensions");
    context.referred = is_attached(context) ? knti_list_referred(context.owner, key) : KNTI_NO_LIST;
    return context;
}

// A buffer view, and a meshopt stream within one, follow their buffer into the binary chunk.
static bool write_buffer_place(knti_writer *writer, const json_t *object, const knti_part *part) {
    uint32_t index = knti_index_in(json_object_get(object, "buffer"), part->count[KNTI_BUFFERS]);
    if (index == KNT_GLTF_NONE)
        return false;
    const knti_resource *buffer = &writer->buffers[part->first[KNTI_BUFFERS] + index];
    json_t *offset = json_object_get(object, "byteOffset");
    double stated = json_number_value(offset);
    knti_json_integer_member(&writer->json, "buffer", buffer->index);
    if (buffer->offset > 0 && stated >= 0 && stated <= UINT32_MAX) {
        knti_json_integer_member(&writer->json, "byteOffset", (int64_t)buffer->offset + (int64_t)stated);
    } else if (offset) {
        knti_json_key(&writer->json, "byteOffset");
        knti_copy_value(writer, offset, knti_context_in(NULL, KNTI_NO_LIST));
    }
    return true;
}

static bool write_pointer(knti_writer *writer, const char *pointer, const knti_part *part) {
    uint32_t index = 0;
    const char *rest = NULL;
    knti_list list = knti_split_pointer(pointer, &index, &rest);
    if (list == KNTI_NO_LIST)
        return false;
    int head_length = (int)(rest - pointer);
    while (pointer[head_length - 1] != '/')
        head_length--;
    char head[80];
    snprintf(head, sizeof head, "%.*s%u", head_length, pointer, (unsigned)knti_renumber(part, list, index));
    knti_json_joined(&writer->json, head, rest);
    return true;
}

static void copy_member(knti_writer *writer, const char *key, json_t *value, knti_context context) {
    const char *text = context.in_extension ? json_string_value(value) : NULL;
    knti_json_key(&writer->json, key);
    if (text && is_key(key, "pointer") && context.owner == KNTI_ANIMATIONS &&
        write_pointer(writer, text, context.part))
        return;
    const char *path = text && is_key(key, "uri") ? knti_moved_path(writer, context.part, text) : NULL;
    if (path)
        knti_json_path_uri(&writer->json, path);
    else
        knti_copy_value(writer, value, knti_context_of(context, key));
}

static bool is_listed(const char *key, const char *const *list) {
    for (; list && *list; list++)
        if (is_key(key, *list))
            return true;
    return false;
}

void knti_copy_members(knti_writer *writer, json_t *object, knti_context context, const char *const *except) {
    static const char *const place_keys[] = {"buffer", "byteOffset", NULL};
    if (context.owner == KNTI_VIEWS && write_buffer_place(writer, object, context.part))
        except = place_keys;
    bool drops = context.is_extensions && context.part->drops_unknown_extensions;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (!is_listed(key, except) && (!drops || knti_extension_is_known(key)))
            copy_member(writer, key, json_object_iter_value(at), context);
    }
}

void knti_copy_value(knti_writer *writer, json_t *value, knti_context context) {
    uint32_t index = context.referred != KNTI_NO_LIST ? knti_index_in(value, INT32_MAX) : KNT_GLTF_NONE;
    if (index != KNT_GLTF_NONE) {
        knti_json_integer(&writer->json, knti_renumber(context.part, context.referred, index));
    } else if (json_is_object(value)) {
        knti_json_open(&writer->json, '{');
        knti_copy_members(writer, value, context, NULL);
        knti_json_close(&writer->json, '}');
    } else if (json_is_array(value)) {
        knti_json_open(&writer->json, '[');
        for (size_t i = 0; i < json_array_size(value); i++)
            knti_copy_value(writer, json_array_get(value, i), context);
        knti_json_close(&writer->json, ']');
    } else {
        knti_json_scalar(&writer->json, value);
    }
}
