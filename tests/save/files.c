#define _XOPEN_SOURCE 700

#include "files.h"
#include "folder.h"

#include <dirent.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char notes[2048];
knt_gltf_error failure;

typedef struct possession {
    struct possession *next;
    void *memory;
    json_t *json;
    knt_gltf *asset;
    knt_tree *tree;
    knt_gltf_editor *editor;
} possession;

static possession *possessions;

static possession *possess(void) {
    possession *item = calloc(1, sizeof *item);
    if (!item)
        abort();
    item->next = possessions;
    return possessions = item;
}

int enter_folder(void **state) {
    notes[0] = '\0';
    return test_enter_folder(state) || mkdir("in", 0700) || mkdir("out", 0700);
}

int leave_folder(void **state) {
    while (possessions) {
        possession *item = possessions;
        possessions = item->next;
        knt_gltf_editor_destroy(item->editor);
        knt_tree_destroy(item->tree);
        knt_gltf_destroy(item->asset);
        json_decref(item->json);
        free(item->memory);
        free(item);
    }
    return test_leave_folder(state);
}

void *test_memory(size_t size) {
    void *memory = possess()->memory = calloc(size + 1, 1);
    if (!memory)
        abort();
    return memory;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static const char *requote(const char *text) {
    char *copy = test_memory(strlen(text));
    for (size_t i = 0; text[i]; i++)
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return copy;
}

void write_json(const char *path, const char *text) {
    write_bytes(path, requote(text), strlen(text));
}

const char *read_bytes(const char *path, size_t *size) {
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    char *bytes = test_memory((size_t)info.st_size);
    FILE *file = fopen(path, "rb");
    assert_int_equal(fread(bytes, 1, (size_t)info.st_size, file), info.st_size);
    fclose(file);
    if (size)
        *size = (size_t)info.st_size;
    return bytes;
}

void assert_same_files(const char *a, const char *b) {
    size_t a_size = 0;
    size_t b_size = 0;
    const char *a_bytes = read_bytes(a, &a_size);
    const char *b_bytes = read_bytes(b, &b_size);
    assert_int_equal(a_size, b_size);
    assert_memory_equal(a_bytes, b_bytes, a_size);
}

size_t count_files(const char *path) {
    DIR *directory = opendir(path);
    size_t count = 0;
    while (directory && readdir(directory))
        count++;
    assert_true(directory && closedir(directory) == 0);
    return count - 2;
}

json_t *read_document(const char *path) {
    size_t size = 0;
    const char *text = read_bytes(path, &size);
    if (memcmp(text, "glTF", 4) == 0) {
        uint32_t length = 0;
        memcpy(&length, text + 12, sizeof length);
        size = length;
        text += 20;
    }
    json_t *root = possess()->json = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    assert_non_null(root);
    return root;
}

static json_t *parse(const char *text) {
    json_t *value = possess()->json = json_loads(requote(text), JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    assert_non_null(value);
    return value;
}

// The container of the pointer's last part, which `*pointer` becomes.
static json_t *descend(json_t *value, const char **pointer) {
    for (const char *slash; (slash = strchr(*pointer, '/')); *pointer = slash + 1)
        value = json_is_array(value) ? json_array_get(value, strtoul(*pointer, NULL, 10))
                                     : json_object_getn(value, *pointer, (size_t)(slash - *pointer));
    return value;
}

void patch_json(const char *path, const char *pointer, const char *text) {
    json_t *root = read_document(path);
    json_t *owner = descend(root, &pointer);
    size_t index = strtoul(pointer, NULL, 10);
    if (!json_is_array(owner))
        assert_int_equal(json_object_set(owner, pointer, parse(text)), 0);
    else if (json_array_set(owner, index, parse(text)) != 0)
        assert_int_equal(json_array_append(owner, parse(text)), 0);
    assert_int_equal(json_dump_file(root, path, 0), 0);
}

void test_json(const char *path, const char *pointer, const char *text, const char *file, int line) {
    const char *last = pointer;
    json_t *owner = descend(read_document(path), &last);
    json_t *value =
        json_is_array(owner) ? json_array_get(owner, strtoul(last, NULL, 10)) : json_object_get(owner, last);
    if (text ? json_equal(value, parse(text)) : !value)
        return;
    const char *found = possess()->memory = json_dumps(value, JSON_ENCODE_ANY);
    print_error("%s is %s, not %s\n", pointer, found ? found : "absent", text ? text : "absent");
    _fail(file, line);
}

void test_says(const char *text, const char *words, const char *file, int line) {
    if (strstr(text, words))
        return;
    print_error("\"%s\" is not in \"%s\"\n", words, text);
    _fail(file, line);
}

const knt_gltf *load(const char *path) {
    possession *item = possess();
    if (knt_gltf_load(path, &(knt_gltf_desc){.unconfined = true}, &item->asset, &failure) != KNT_OK)
        fail_msg("%s: %s: %s", path, failure.place, failure.cause);
    return item->asset;
}

knt_tree *new_tree(bool large_world) {
    return possess()->tree = knt_tree_create(&(knt_tree_desc){.large_world = large_world});
}

knt_node *instantiate(const knt_gltf *asset, knt_tree *tree, knt_node parent) {
    knt_node *nodes = test_memory(asset->node_count * sizeof *nodes);
    assert_ok(knt_gltf_instantiate(asset, tree, parent, NULL, nodes));
    return nodes;
}

static void keep_note(void *user, const char *message) {
    (void)user;
    snprintf(notes + strlen(notes), sizeof notes - strlen(notes), "%s\n", message);
}

knt_gltf_editor *edit(const char *path) {
    const knt_gltf *asset = load(path);
    possession *item = possess();
    assert_ok(
        knt_gltf_editor_create(asset, &(knt_gltf_editor_desc){.on_note = keep_note}, &item->editor, NULL));
    return item->editor;
}

knt_gltf_editor *edit_json(const char *text) {
    write_json("in/scene.gltf", text);
    return edit("in/scene.gltf");
}

const char *save(knt_gltf_editor *editor, const char *path) {
    if (knt_gltf_editor_save(editor, path, NULL, &failure) != KNT_OK)
        fail_msg("%s: %s: %s", path, failure.place, failure.cause);
    return path;
}
