// Skins a line of vertices to two joints, bends it, and measures its bounds.
#include <kinetree/kinetree.h>

#include <stdio.h>

enum {
    JOINTS = 2,
    VERTICES = 3
};

static const knt_vec3 rest_positions[VERTICES] = {{0, 0, 0}, {0, 1, 0}, {0, 2, 0}};
static const uint32_t vertex_joints[VERTICES * 2] = {0, 1, 0, 1, 0, 1};
static const float vertex_weights[VERTICES * 2] = {1, 0, 0.5f, 0.5f, 0, 1};

static knt_status bend(knt_tree *tree, const knt_node *nodes, const knt_skin *skin, const knt_mesh *mesh) {
    knt_node_set_local_euler(tree, nodes[1], (knt_vec3){0, 0, knt_radians(-90)});
    knt_mat4 palette[JOINTS];
    knt_skin_palette(skin, tree, nodes, KNT_LAYOUT_COLUMNS_4X4, palette);

    knt_deform_desc pose = {.palette = palette, .palette_count = JOINTS};
    knt_vec3 positions[VERTICES];
    knt_bounds bounds;
    knt_status status = knt_mesh_deform(mesh, &pose, &(knt_vertex_buffers){.positions = positions});
    if (status == KNT_OK)
        status = knt_mesh_bounds(mesh, &pose, &bounds);
    if (status == KNT_OK)
        printf("the tip is at (%.1f, %.1f) and the mesh is %.1f high\n", (double)positions[2].x,
               (double)positions[2].y, (double)(bounds.max.y - bounds.min.y));
    return status;
}

int main(void) {
    const uint32_t parents[JOINTS] = {KNT_NO_JOINT, 0};
    knt_transform rest[JOINTS] = {knt_transform_identity(), knt_transform_identity()};
    rest[1].position.y = 1;
    knt_skeleton *skeleton = NULL;
    knt_skin *skin = NULL;
    knt_mesh *mesh = NULL;
    knt_skeleton_create(&(knt_skeleton_desc){.joint_count = JOINTS, .parents = parents, .rest = rest},
                        &skeleton);
    knt_skin_create(skeleton, &(knt_skin_desc){.joint_count = JOINTS, .bind_at_rest = true}, &skin);
    knt_mesh_create(&(knt_mesh_desc){.vertex_count = VERTICES,
                                     .positions = rest_positions,
                                     .influence_count = 2,
                                     .joints = vertex_joints,
                                     .weights = vertex_weights},
                    &mesh);

    knt_tree *tree = knt_tree_create(NULL);
    knt_node nodes[JOINTS];
    knt_status status = skin ? knt_skeleton_instantiate(skeleton, tree, KNT_ROOT, nodes) : KNT_NO_MEMORY;
    if (status == KNT_OK)
        status = bend(tree, nodes, skin, mesh);

    knt_tree_destroy(tree);
    knt_mesh_destroy(mesh);
    knt_skin_destroy(skin);
    knt_skeleton_destroy(skeleton);
    return status == KNT_OK ? 0 : 1;
}
