// Making, loading and inspecting files in a temporary working folder. JSON is spelled with ' for ".
#ifndef KINETREE_TEST_SAVE_FILES_H
#define KINETREE_TEST_SAVE_FILES_H

#include "test.h"

#include <kinetree/gltf_edit.h>
#include <kinetree/kinetree.h>

#define NONE KNT_GLTF_NONE
#define GLTF(members) "{'asset':{'version':'2.0'}," members "}"

// Each test runs in a new folder with the subfolders in/ and out/. What it opened is closed afterwards.
#define FILE_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_json(const char *path, const char *text);

// The file's bytes with a NUL after them, until the test ends. `size` may be NULL.
const char *read_bytes(const char *path, size_t *size);
void assert_same_files(const char *a, const char *b);
size_t count_files(const char *path);

// Writes in/NAME.gltf with "NAME data.bin" and "NAME é.png": a skinned, textured triangle, and a clip "wave"
// that in one second turns ARM by 90 degrees about Z and moves BIRD from (0, 3, 0) to (4, 3, 1).
// RIG, BODY, TABLE and BIRD are at the top, HIP > ARM > HAND under RIG, and LAMP under TABLE.
enum {
    RIG,
    HIP,
    ARM,
    HAND,
    BODY,
    TABLE,
    BIRD,
    LAMP,
    FIGURE_NODES
};
const char *write_figure(const char *name);

// Sets the value at `pointer`, such as "nodes/3/scale", in a .gltf. An index past the end appends.
void patch_json(const char *path, const char *pointer, const char *text);

// Checks the value at `pointer` in a .gltf or .glb. With NULL there must be none.
#define assert_json(path, pointer, text) test_json(path, pointer, text, __FILE__, __LINE__)
void test_json(const char *path, const char *pointer, const char *text, const char *file, int line);

const knt_gltf *load(const char *path);
knt_tree *new_tree(bool large_world);
knt_node *instantiate(const knt_gltf *asset, knt_tree *tree, knt_node parent);

// An editor of the file, or of a new file with that text. Its notes gather in `notes`.
knt_gltf_editor *edit(const char *path);
knt_gltf_editor *edit_json(const char *text);
const char *save(knt_gltf_editor *editor, const char *path);
extern char notes[2048];

// For the calls that a test expects to fail.
extern knt_gltf_error failure;
#define assert_refused(call, status, words) (assert_status(call, status), assert_says(failure.cause, words))
#define assert_says(text, words) test_says(text, words, __FILE__, __LINE__)
void test_says(const char *text, const char *words, const char *file, int line);

// Each node's world matrix as we load and pose the file, helpers included, and its bounds.
const knt_mat4 *our_worlds(const char *path, uint32_t clip, float time);
knt_bounds our_bounds(const char *path, uint32_t clip, float time);

// The same at rest for a reader that knows no extension: the specification's formulas, in doubles.
const knt_mat4 *plain_worlds(const char *path);

// Axes and positions each agree to `tolerance` of their size.
void assert_worlds(const knt_mat4 *actual, const knt_mat4 *expected, size_t count, double tolerance);

// For these files alone: memory that lasts until the test ends, and a document.
void *test_memory(size_t size);
struct json_t *read_document(const char *path);

#endif
