// The poses of files: ours, and those that the glTF specification prescribes.
#include "files.h"

#include <jansson.h>
#include <math.h>

static const knt_mat4 *pose(const char *path, uint32_t clip, float time, knt_bounds *bounds) {
    const knt_gltf *asset = load(path);
    knt_tree *tree = new_tree(false);
    knt_node *nodes = test_memory(asset->node_count * sizeof *nodes);
    float *weights = test_memory(knt_skeleton_morph_total(asset->skeleton) * sizeof *weights);
    knt_mat4 *worlds = test_memory(asset->node_count * sizeof *worlds);
    assert_ok(
        knt_gltf_instantiate(asset, tree, KNT_ROOT, &(knt_gltf_instance_desc){.keep_helpers = true}, nodes));
    assert_ok(knt_gltf_pose(asset, clip, time, tree, nodes, weights));
    assert_ok(knt_gltf_bounds(asset, tree, nodes, weights, bounds));
    for (size_t i = 0; i < asset->node_count; i++)
        worlds[i] = knt_node_local_to_world(tree, nodes[i]);
    return worlds;
}

const knt_mat4 *our_worlds(const char *path, uint32_t clip, float time) {
    knt_bounds bounds;
    return pose(path, clip, time, &bounds);
}

knt_bounds our_bounds(const char *path, uint32_t clip, float time) {
    knt_bounds bounds;
    pose(path, clip, time, &bounds);
    return bounds;
}

static void read_numbers(const json_t *node, const char *key, double *out) {
    const json_t *array = json_object_get(node, key);
    for (size_t i = 0; i < json_array_size(array); i++)
        out[i] = json_number_value(json_array_get(array, i));
}

// Maps a column (x, y, z, w) by a node's transform.
static void map_column(const json_t *node, double *v) {
    double t[3] = {0, 0, 0};
    double q[4] = {0, 0, 0, 1};
    double s[3] = {1, 1, 1};
    double m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    read_numbers(node, "translation", t);
    read_numbers(node, "rotation", q);
    read_numbers(node, "scale", s);
    read_numbers(node, "matrix", m);
    double p[3];
    double c[3];
    for (int i = 0; i < 3; i++)
        p[i] = s[i] * (m[i] * v[0] + m[4 + i] * v[1] + m[8 + i] * v[2] + m[12 + i] * v[3]);
    for (int i = 0; i < 3; i++)
        c[i] = 2 * (q[(i + 1) % 3] * p[(i + 2) % 3] - q[(i + 2) % 3] * p[(i + 1) % 3]);
    for (int i = 0; i < 3; i++)
        v[i] = p[i] + q[3] * c[i] + q[(i + 1) % 3] * c[(i + 2) % 3] - q[(i + 2) % 3] * c[(i + 1) % 3] +
               t[i] * v[3];
}

const knt_mat4 *plain_worlds(const char *path) {
    const json_t *nodes = json_object_get(read_document(path), "nodes");
    size_t count = json_array_size(nodes);
    size_t *parents = test_memory(count * sizeof *parents); // Plus 1.
    knt_mat4 *worlds = test_memory(count * sizeof *worlds);
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++)
            parents[json_integer_value(json_array_get(children, j))] = i + 1;
    }
    for (size_t i = 0; i < 4 * count; i++) {
        double column[4] = {0};
        column[i % 4] = 1;
        for (size_t at = i / 4 + 1; at != 0; at = parents[at - 1])
            map_column(json_array_get(nodes, at - 1), column);
        for (size_t row = 0; row < 4; row++)
            worlds[i / 4].m[4 * (i % 4) + row] = (float)column[row];
    }
    return worlds;
}

static void assert_part(const float *actual, const float *expected, size_t count, double tolerance) {
    float size = 1;
    for (size_t i = 0; i < count; i++)
        size = fmaxf(size, fabsf(expected[i]));
    assert_floats_near(actual, expected, count, tolerance * size);
}

void assert_worlds(const knt_mat4 *actual, const knt_mat4 *expected, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        assert_part(actual[i].m, expected[i].m, 12, tolerance);
        assert_part(actual[i].m + 12, expected[i].m + 12, 4, tolerance);
    }
}
