// Writes the seeds of the glTF fuzzer to the working directory: each test specimen in three containers, and a
// saved tree, which uses our own extension.
#include <stdio.h>
#include <stdlib.h>

#include <kinetree/gltf_save.h>
#include <kinetree/kinetree.h>

#include "builder.h"
#include "specimens.h"

static bool write_seed(const char *name, const char *ending, test_bytes bytes) {
    char path[256];
    snprintf(path, sizeof path, "%s.%s", name, ending);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    free(bytes.data);
    return file && fclose(file) == 0 && written;
}

static bool write_specimen(const test_specimen *specimen) {
    test_bytes binary;
    test_bytes joined = test_build_external(specimen->members, "a.bin", &binary);
    test_append(&joined, "", 1);
    test_append(&joined, binary.data, binary.size);
    free(binary.data);
    return write_seed(specimen->name, "joined", joined) &&
           write_seed(specimen->name, "glb", test_build_glb(specimen->members)) &&
           write_seed(specimen->name, "gltf", test_build_embedded(specimen->members));
}

static bool write_saved_tree(void) {
    knt_tree *tree = knt_tree_create(&(knt_tree_desc){.large_world = true});
    knt_node far = knt_node_create(tree, KNT_ROOT);
    knt_node sheared = knt_node_create(tree, far);
    knt_node upright = knt_node_create(tree, sheared);
    knt_node_set_precise_local_position(tree, far, (knt_dvec3){1e7 + 0.01, 0, 0});
    knt_node_set_local_euler(tree, far, (knt_vec3){0, 7, 0});
    knt_node_set_local_shear(tree, sheared, (knt_vec3){0.5F, 0, 0});
    knt_node_set_inheritance(tree, upright, KNT_IGNORE_ROTATION, KNT_KEEP_LOCAL);
    knt_node2d_set_layer(tree, upright, 3);
    knt_status status = knt_gltf_save_tree(tree, KNT_ROOT, "saved.gltf", NULL, NULL);
    knt_tree_destroy(tree);
    return status == KNT_OK;
}

int main(void) {
    bool written = write_saved_tree();
    for (const test_specimen *specimen = test_specimens; written && specimen->name; specimen++)
        written = write_specimen(specimen);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
