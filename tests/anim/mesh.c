#include "rig.h"

#include <string.h>

enum {
    VERTICES = 277,
    INFLUENCES = 9,
    PALETTE = 30,
    TARGETS = 3
};

typedef struct vertices {
    knt_vec3 positions[VERTICES], normals[VERTICES];
    knt_vec4 tangents[VERTICES];
} vertices;

typedef struct creature {
    vertices rest;
    knt_vec3 deltas[TARGETS][VERTICES];
    uint32_t joints[VERTICES * INFLUENCES];
    float weights[VERTICES * INFLUENCES];
    knt_morph_target targets[TARGETS];
    knt_mat4 palette[PALETTE];
    float morph_weights[TARGETS];
    knt_mesh_desc desc;
    knt_deform_desc pose;
} creature;

// Weights do not sum to 1 and many are 0. The later vertices share a few joints. The first target moves all,
// the second a few, the third none.
static creature *random_creature(size_t influences, bool mirrored) {
    static creature c;
    test_random random = {influences};
    memset(&c, 0, sizeof c);
    for (size_t i = 0; i < VERTICES; i++) {
        knt_quat frame = test_random_quat(&random);
        knt_vec3 tangent = knt_quat_rotate(frame, X_AXIS);
        c.rest.positions[i] = test_random_vec3(&random, -1, 1);
        c.rest.normals[i] = knt_quat_rotate(frame, Z_AXIS);
        c.rest.tangents[i] = (knt_vec4){tangent.x, tangent.y, tangent.z, i % 2 ? 1.0f : -1.0f};
        c.deltas[0][i] = test_random_vec3(&random, -0.2f, 0.2f);
        if (i > 120 && i < 150)
            c.deltas[1][i] = test_random_vec3(&random, -0.2f, 0.2f);
    }
    for (size_t i = 0; i < VERTICES * influences; i++) {
        c.joints[i] = test_random_below(&random, i < VERTICES / 2 * influences ? PALETTE : 3);
        c.weights[i] = fmaxf(test_random_float(&random, -1, 2), i % influences == influences - 1 ? 0.1f : 0);
    }
    for (size_t i = 0; i < PALETTE; i++) {
        knt_transform joint = random_transform(&random);
        joint.rotation = knt_quat_nlerp(knt_quat_identity(), joint.rotation, 0.3f);
        joint.scale.y *= mirrored ? -2 : 2;
        c.palette[i] = knt_transform_to_mat4(joint);
    }
    c.targets[0] = (knt_morph_target){c.deltas[0], c.deltas[0], c.deltas[0]};
    c.targets[1].positions = c.deltas[1];
    c.targets[2].positions = c.deltas[2];
    memcpy(c.morph_weights, (const float[]){-0.5f, 2, 1}, sizeof c.morph_weights);
    c.desc = (knt_mesh_desc){.vertex_count = VERTICES,
                             .positions = c.rest.positions,
                             .normals = c.rest.normals,
                             .tangents = c.rest.tangents,
                             .influence_count = influences,
                             .joints = c.joints,
                             .weights = c.weights,
                             .targets = c.targets,
                             .target_count = TARGETS};
    c.pose = (knt_deform_desc){.palette = c.palette,
                               .palette_count = PALETTE,
                               .morph_weights = c.morph_weights,
                               .morph_count = TARGETS};
    return &c;
}

static knt_mesh *new_mesh(const knt_mesh_desc *desc) {
    knt_mesh *mesh = NULL;
    assert_ok(knt_mesh_create(desc, &mesh));
    return mesh;
}

static void deform_all(const knt_mesh_desc *desc, const knt_deform_desc *pose, vertices *out) {
    knt_mesh *mesh = new_mesh(desc);
    assert_ok(knt_mesh_deform(mesh, pose,
                              &(knt_vertex_buffers){.positions = out->positions,
                                                    .normals = out->normals,
                                                    .tangents = out->tangents}));
    knt_mesh_destroy(mesh);
}

static knt_mat4 blended_matrix(const creature *c, size_t vertex) {
    size_t count = c->desc.influence_count;
    knt_mat4 sum = {{0}};
    for (size_t i = vertex * count; i < (vertex + 1) * count; i++)
        sum = knt_mat4_add(sum, knt_mat4_mul_scalar(c->palette[c->joints[i]], c->weights[i]));
    return count > 0 ? knt_mat4_mul_scalar(sum, 1 / sum.m[15]) : c->palette[0];
}

static void assert_vertex_deformed(const creature *c, const vertices *out, size_t i, bool mirrored) {
    knt_mat4 m = blended_matrix(c, i);
    knt_vec3 change = knt_vec3_scale(c->deltas[0][i], -0.5f);
    knt_vec3 position =
        knt_vec3_add(knt_vec3_add(c->rest.positions[i], change), knt_vec3_scale(c->deltas[1][i], 2));
    assert_vec3_near(out->positions[i], knt_mat4_transform_point(m, position), 3e-6);
    knt_vec3 normal =
        knt_mat4_transform_vector(knt_mat4_normal_matrix(m), knt_vec3_add(c->rest.normals[i], change));
    assert_vec3_near(out->normals[i], knt_vec3_normalize(normal), 3e-6);
    knt_vec4 rest = c->rest.tangents[i];
    knt_vec3 t = knt_vec3_normalize(
        knt_mat4_transform_vector(m, knt_vec3_add((knt_vec3){rest.x, rest.y, rest.z}, change)));
    assert_vec4_near(out->tangents[i], (knt_vec4){t.x, t.y, t.z, mirrored ? -rest.w : rest.w}, 3e-6);
}

TEST(vertices_are_morphed_and_then_skinned_with_any_number_of_influences) {
    static vertices out;
    for (size_t influences = 0; influences <= INFLUENCES; influences++) {
        const creature *c = random_creature(influences, influences % 2);
        deform_all(&c->desc, &c->pose, &out);
        for (size_t i = 0; i < VERTICES; i++)
            assert_vertex_deformed(c, &out, i, influences % 2);
    }
}

TEST(every_instruction_set_deforms_to_the_same_bits) {
    static vertices expected;
    static vertices out;
    for (size_t influences = 0; influences <= 5; influences += 5) {
        creature *c = random_creature(influences, true);
        deform_all(&c->desc, &c->pose, &expected);
        while (next_isa(&c->desc.isa)) {
            deform_all(&c->desc, &c->pose, &out);
            assert_memory_equal(&out, &expected, sizeof out);
        }
    }
}

TEST(copies_of_a_vertex_stay_together_whatever_their_neighbours) {
    static vertices out;
    creature *c = random_creature(4, false);
    const size_t copies[] = {3, VERTICES - 2};
    for (size_t copy = 0; copy < 2; copy++) {
        c->rest.positions[copies[copy]] = (knt_vec3){0.3f, -0.7f, 0.9f};
        for (uint32_t i = 0; i < 4; i++) {
            size_t slot = 4 * copies[copy] + (copy ? 3 - i : i);
            c->joints[slot] = 2 * i;
            c->weights[slot] = 0.1f + 0.37f * (float)i;
        }
    }
    c->pose.morph_count = 0;
    deform_all(&c->desc, &c->pose, &out);
    assert_vec3_near(out.positions[copies[0]], out.positions[copies[1]], 0);
}

TEST(interleaved_output_touches_only_its_own_bytes) {
    static vertices expected;
    static struct {
        knt_vec4 tangent;
        float colour;
        knt_vec3 position;
    } out[VERTICES + 1];
    const creature *c = random_creature(4, false);
    deform_all(&c->desc, &c->pose, &expected);
    knt_mesh *mesh = new_mesh(&c->desc);
    knt_vertex_buffers buffers = {.positions = &out->position,
                                  .tangents = &out->tangent,
                                  .position_stride = sizeof *out,
                                  .tangent_stride = sizeof *out};
    assert_ok(knt_mesh_deform(mesh, &c->pose, &buffers));
    for (size_t i = 0; i < VERTICES; i++) {
        assert_vec3_near(out[i].position, expected.positions[i], 0);
        assert_vec4_near(out[i].tangent, expected.tangents[i], 0);
        assert_near(out[i].colour, 0, 0);
    }
    assert_vec4_near(out[VERTICES].tangent, (knt_vec4){0, 0, 0, 0}, 0);
    knt_mesh_destroy(mesh);
}

TEST(with_no_palette_and_no_weights_a_mesh_is_at_rest) {
    static vertices out;
    const creature *c = random_creature(4, false);
    deform_all(&c->desc, NULL, &out);
    assert_memory_equal(out.positions, c->rest.positions, sizeof out.positions);
    deform_all(&c->desc, &(knt_deform_desc){.morph_weights = (const float[]){0, 1, 0, 9}, .morph_count = 4},
               &out);
    assert_vec3_near(out.positions[130], knt_vec3_add(c->rest.positions[130], c->deltas[1][130]), 0);
}

// Skins one vertex at the origin, whose normal and tangent are +X.
static const vertices *skin_one(const uint32_t joints[2], const float weights[2], const knt_mat4 palette[2]) {
    static vertices out;
    knt_mesh_desc desc = {.vertex_count = 1,
                          .positions = &(knt_vec3){0, 0, 0},
                          .normals = &X_AXIS,
                          .tangents = &(knt_vec4){1, 0, 0, 1},
                          .influence_count = 2,
                          .joints = joints,
                          .weights = weights};
    deform_all(&desc, &(knt_deform_desc){.palette = palette, .palette_count = 2}, &out);
    return &out;
}

TEST(weights_that_do_not_sum_to_one_are_divided_by_their_sum) {
    knt_mat4 far = knt_mat4_translation((knt_vec3){3000, 0, 0});
    assert_near(
        skin_one((const uint32_t[]){0, 1}, (const float[]){0.49f, 0.49f}, (const knt_mat4[]){far, far})
            ->positions->x,
        3000, 0);
}

TEST(a_joint_with_no_weight_is_not_read_and_no_weights_mean_the_first_joint) {
    const knt_mat4 palette[] = {knt_mat4_translation((knt_vec3){NAN, 0, 0}), knt_mat4_translation(Y_AXIS)};
    assert_vec3_near(*skin_one((const uint32_t[]){UINT32_MAX, 1}, (const float[]){0, 5}, palette)->positions,
                     Y_AXIS, 0);
    assert_vec3_near(*skin_one((const uint32_t[]){1, 0}, (const float[]){0, 0}, palette)->positions, Y_AXIS,
                     0);
}

TEST(normals_survive_a_tiny_scale_and_are_zero_when_they_collapse) {
    const knt_mat4 palette[] = {knt_mat4_scaling((knt_vec3){1e-6f, 1e-6f, 1e-6f}),
                                knt_mat4_scaling((knt_vec3){0, 0, 0})};
    assert_vec3_near(*skin_one((const uint32_t[]){0, 1}, (const float[]){1, 0}, palette)->normals, X_AXIS,
                     2e-7);
    const vertices *out = skin_one((const uint32_t[]){0, 1}, (const float[]){0, 1}, palette);
    assert_vec3_near(*out->normals, (knt_vec3){0, 0, 0}, 0);
    assert_vec4_near(*out->tangents, (knt_vec4){0, 0, 0, 1}, 0);
}

TEST(exact_bounds_touch_the_vertices_and_loose_bounds_contain_them) {
    static vertices out;
    for (size_t round = 0; round < 2 * INFLUENCES; round++) {
        creature *c = random_creature(round / 2, true);
        const knt_deform_desc *pose = round % 2 ? &c->pose : NULL;
        deform_all(&c->desc, pose, &out);
        knt_bounds expected = knt_bounds_empty();
        for (size_t i = 0; i < VERTICES; i++)
            expected = knt_bounds_union(expected, (knt_bounds){out.positions[i], out.positions[i]});
        knt_mesh *mesh = new_mesh(&c->desc);
        knt_bounds exact;
        knt_bounds loose;
        assert_ok(knt_mesh_bounds(mesh, pose, &exact));
        assert_ok(knt_mesh_loose_bounds(mesh, pose, &loose));
        assert_memory_equal(&exact, &expected, sizeof exact);
        knt_bounds both = knt_bounds_union(exact, loose);
        assert_memory_equal(&both, &loose, sizeof both);
        assert_true(knt_vec3_distance(loose.min, loose.max) < 4 * knt_vec3_distance(exact.min, exact.max));
        knt_mesh_destroy(mesh);
    }
}

TEST(loose_bounds_allow_for_rounding_far_from_the_origin) {
    creature *c = random_creature(INFLUENCES, false);
    memset(c->rest.positions, 0, sizeof c->rest.positions);
    for (size_t i = 0; i < PALETTE; i++)
        c->palette[i] = knt_mat4_translation((knt_vec3){12345.678f, -9876.543f, 1e6f});
    c->pose.morph_count = 0;
    knt_mesh *mesh = new_mesh(&c->desc);
    knt_bounds exact;
    knt_bounds loose;
    assert_ok(knt_mesh_bounds(mesh, &c->pose, &exact));
    assert_ok(knt_mesh_loose_bounds(mesh, &c->pose, &loose));
    assert_true(exact.min.x < exact.max.x);
    knt_bounds both = knt_bounds_union(exact, loose);
    assert_memory_equal(&both, &loose, sizeof both);
    assert_vec3_near(loose.max, exact.max, 3);
    knt_mesh_destroy(mesh);
}

TEST(an_empty_mesh_has_empty_bounds) {
    knt_mesh *mesh = new_mesh(&(knt_mesh_desc){.influence_count = 4});
    knt_bounds bounds = {X_AXIS, X_AXIS};
    assert_false(knt_bounds_is_empty(bounds));
    assert_ok(knt_mesh_bounds(mesh, NULL, &bounds));
    assert_true(knt_bounds_is_empty(bounds));
    assert_ok(knt_mesh_loose_bounds(mesh, NULL, &bounds));
    assert_true(knt_bounds_is_empty(bounds));
    assert_ok(knt_mesh_deform(mesh, NULL, &(knt_vertex_buffers){.positions = &bounds.min}));
    assert_int_equal(knt_mesh_vertex_count(mesh) + knt_mesh_vertex_count(NULL) + knt_mesh_joint_count(NULL),
                     0);
    knt_mesh_destroy(mesh);
    knt_mesh_destroy(NULL);
}

TEST(a_high_joint_index_costs_no_memory) {
    test_heap heap = {0};
    knt_mesh *mesh = new_mesh(&(knt_mesh_desc){.vertex_count = 1,
                                               .positions = &X_AXIS,
                                               .influence_count = 1,
                                               .joints = (const uint32_t[]){200000000},
                                               .weights = (const float[]){1},
                                               .allocator = test_heap_allocator(&heap)});
    assert_int_equal(knt_mesh_joint_count(mesh), 200000001);
    assert_true(heap.peak_bytes < 4096);
    knt_mesh_destroy(mesh);
}

TEST(loose_bounds_follow_each_of_many_scattered_joints) {
    static knt_mat4 palette[5000];
    creature *c = random_creature(1, false);
    test_random random = {1};
    for (size_t i = 0; i < VERTICES; i++)
        c->joints[i] = test_random_below(&random, COUNT_OF(palette));
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        palette[i] = knt_mat4_identity();
    knt_mesh *mesh = new_mesh(&c->desc);
    for (size_t i = 0; i < VERTICES; i++) {
        palette[c->joints[i]].m[12] = 100;
        knt_bounds loose;
        assert_ok(knt_mesh_loose_bounds(
            mesh, &(knt_deform_desc){.palette = palette, .palette_count = COUNT_OF(palette)}, &loose));
        assert_true(loose.max.x >= 100 + c->rest.positions[i].x && loose.max.x < 102);
        palette[c->joints[i]].m[12] = 0;
    }
    knt_mesh_destroy(mesh);
}

TEST(a_bad_description_is_refused) {
    const knt_vec3 nan = {0, NAN, 0};
    const uint32_t joint = 0;
    const float weight = 1;
    const struct {
        knt_mesh_desc desc;
        knt_status status;
    } cases[] = {
        {{.vertex_count = 1}, KNT_INVALID_ARGUMENT},
        {{.target_count = 1}, KNT_INVALID_ARGUMENT},
        {{.allocator.release = test_heap_allocator(NULL).release}, KNT_INVALID_ARGUMENT},
        {{.isa = (knt_isa)99}, KNT_UNSUPPORTED},
        {{.vertex_count = 1, .positions = &X_AXIS, .normals = &nan}, KNT_INVALID_ARGUMENT},
        {{.vertex_count = 1,
          .positions = &X_AXIS,
          .targets = &(knt_morph_target){.positions = &nan},
          .target_count = 1},
         KNT_INVALID_ARGUMENT},
        {{.vertex_count = 1, .positions = &X_AXIS, .influence_count = 1, .joints = &joint},
         KNT_INVALID_ARGUMENT},
        {{.vertex_count = 1, .positions = &X_AXIS, .influence_count = 1, .weights = &weight},
         KNT_INVALID_ARGUMENT},
        {{.vertex_count = 1, .positions = &X_AXIS, .influence_count = 1, .joints = &joint, .weights = &nan.y},
         KNT_INVALID_ARGUMENT},
        {{.vertex_count = 1,
          .positions = &X_AXIS,
          .influence_count = 1,
          .joints = &joint,
          .weights = &(float){-1}},
         KNT_INVALID_ARGUMENT},
        {{.vertex_count = 1,
          .positions = &X_AXIS,
          .influence_count = 1,
          .joints = &(uint32_t){UINT32_MAX},
          .weights = &weight},
         KNT_LIMIT},
        {{.vertex_count = 1,
          .positions = &X_AXIS,
          .influence_count = SIZE_MAX,
          .joints = &joint,
          .weights = &weight},
         KNT_LIMIT}};
    knt_mesh *mesh = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_status(knt_mesh_create(&cases[i].desc, &mesh), cases[i].status);
    assert_status(knt_mesh_create(NULL, &mesh), KNT_INVALID_ARGUMENT);
    assert_status(knt_mesh_create(&(knt_mesh_desc){0}, NULL), KNT_INVALID_ARGUMENT);
    assert_null(mesh);
}

TEST(a_bad_pose_or_buffer_is_refused) {
    static vertices out;
    creature *c = random_creature(4, false);
    c->desc.normals = NULL;
    knt_mesh *mesh = new_mesh(&c->desc);
    const knt_deform_desc poses[] = {{.palette = c->palette, .palette_count = PALETTE - 1},
                                     {.palette_count = PALETTE},
                                     {.morph_count = 1},
                                     {.morph_weights = &(float){NAN}, .morph_count = 1}};
    knt_bounds bounds;
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        assert_status(knt_mesh_deform(mesh, &poses[i], &(knt_vertex_buffers){.positions = out.positions}),
                      KNT_INVALID_ARGUMENT);
        assert_status(knt_mesh_bounds(mesh, &poses[i], &bounds), KNT_INVALID_ARGUMENT);
        assert_status(knt_mesh_loose_bounds(mesh, &poses[i], &bounds), KNT_INVALID_ARGUMENT);
    }
    const knt_vertex_buffers buffers[] = {{.positions = out.positions, .normals = out.normals},
                                          {.positions = out.positions, .position_stride = 13},
                                          {.tangents = out.tangents, .tangent_stride = 12}};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        assert_status(knt_mesh_deform(mesh, NULL, &buffers[i]), KNT_INVALID_ARGUMENT);
    assert_status(knt_mesh_deform(mesh, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_mesh_bounds(NULL, NULL, &bounds), KNT_INVALID_ARGUMENT);
    assert_status(knt_mesh_bounds(mesh, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_mesh_loose_bounds(mesh, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_vec3_near(out.positions[0], (knt_vec3){0, 0, 0}, 0);
    knt_mesh_destroy(mesh);
}

static knt_status create_mesh(void *desc) {
    knt_mesh *mesh = NULL;
    knt_status status = knt_mesh_create(desc, &mesh);
    knt_mesh_destroy(mesh);
    return status;
}

TEST(a_refused_allocation_leaks_no_mesh) {
    test_heap heap = {0};
    creature *c = random_creature(4, false);
    c->desc.allocator = test_heap_allocator(&heap);
    fail_each_allocation(&heap, create_mesh, &c->desc);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertices_are_morphed_and_then_skinned_with_any_number_of_influences),
        cmocka_unit_test(every_instruction_set_deforms_to_the_same_bits),
        cmocka_unit_test(copies_of_a_vertex_stay_together_whatever_their_neighbours),
        cmocka_unit_test(interleaved_output_touches_only_its_own_bytes),
        cmocka_unit_test(with_no_palette_and_no_weights_a_mesh_is_at_rest),
        cmocka_unit_test(weights_that_do_not_sum_to_one_are_divided_by_their_sum),
        cmocka_unit_test(a_joint_with_no_weight_is_not_read_and_no_weights_mean_the_first_joint),
        cmocka_unit_test(normals_survive_a_tiny_scale_and_are_zero_when_they_collapse),
        cmocka_unit_test(exact_bounds_touch_the_vertices_and_loose_bounds_contain_them),
        cmocka_unit_test(loose_bounds_allow_for_rounding_far_from_the_origin),
        cmocka_unit_test(an_empty_mesh_has_empty_bounds),
        cmocka_unit_test(a_high_joint_index_costs_no_memory),
        cmocka_unit_test(loose_bounds_follow_each_of_many_scattered_joints),
        cmocka_unit_test(a_bad_description_is_refused),
        cmocka_unit_test(a_bad_pose_or_buffer_is_refused),
        cmocka_unit_test(a_refused_allocation_leaks_no_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
