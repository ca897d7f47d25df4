// The generated meshes, held to the geometry of the solids that they stand for.
#include "shape.h"
#include "test.h"

#include <math.h>

static knt_vec3 corner(const shape *s, size_t index) {
    return s->vertices[s->indices[index]].position;
}

// Positive only if the triangles face outwards, and right only if they leave no hole.
static double volume(const shape *s, knt_vec3 apex) {
    double sum = 0;
    for (size_t i = 0; i < s->index_count; i += 3) {
        knt_vec3 a = knt_vec3_sub(corner(s, i), apex);
        sum += knt_vec3_dot(
            a, knt_vec3_cross(knt_vec3_sub(corner(s, i + 1), apex), knt_vec3_sub(corner(s, i + 2), apex)));
    }
    return sum / 6;
}

static void assert_solid(shape *s, double expected_volume, double tolerance) {
    assert_near(volume(s, (knt_vec3){0, 0, 0}), expected_volume, tolerance);
    assert_near(volume(s, (knt_vec3){3, -2, 5}), expected_volume, tolerance);
    bool *used = test_calloc(s->vertex_count, sizeof *used);
    for (size_t i = 0; i < s->index_count; i++) {
        size_t first = i - i % 3;
        knt_vec3 face = knt_vec3_cross(knt_vec3_sub(corner(s, first + 1), corner(s, first)),
                                       knt_vec3_sub(corner(s, first + 2), corner(s, first)));
        knt_vec3 normal = s->vertices[s->indices[i]].normal;
        assert_true(knt_vec3_length(face) > 1e-5F);
        assert_near(knt_vec3_length(normal), 1, 1e-5);
        assert_true(knt_vec3_dot(knt_vec3_normalize(face), normal) > 0.7F);
        used[s->indices[i]] = true;
    }
    for (size_t i = 0; i < s->vertex_count; i++) {
        assert_true(used[i]);
    }
    test_free(used);
    scene *sink = scene_create();
    shape_finish(s, sink, material_plain());
    assert_ok(sink->status);
    scene_destroy(sink);
}

TEST(a_sphere_has_one_triangle_a_segment_at_each_pole_and_no_stray_vertex) {
    shape s = shape_begin(64);
    shape_add_sphere(&s);
    assert_int_equal(s.index_count / 3, 2 * 64 + 30 * 2 * 64);
    for (size_t i = 0; i < s.vertex_count; i++) {
        assert_near(knt_vec3_length(s.vertices[i].position), 1, 1e-6);
        assert_vec3_near(s.vertices[i].normal, s.vertices[i].position, 1e-6);
        assert_near(cosf(KNT_PI * s.vertices[i].uv.y), s.vertices[i].position.y, 1e-6);
    }
    assert_solid(&s, 4 * KNT_PI / 3, 0.02);
}

TEST(boxes_cylinders_cones_and_limbs_are_closed_and_face_outwards) {
    shape s = shape_begin(64);
    shape_add_box(&s, 0);
    assert_int_equal(s.index_count, 36);
    assert_solid(&s, 8, 1e-4);
    shape_add_box(&s, 0.1F);
    assert_solid(&s, 7.9, 0.05);
    shape_add_cylinder(&s);
    assert_solid(&s, 2 * KNT_PI, 0.02);
    shape_add_cone(&s);
    assert_solid(&s, 2 * KNT_PI / 3, 0.01);
    shape_add_limb(&s, (knt_vec2){1, 2}, (knt_vec2){1, -1});
    assert_solid(&s, 3 * KNT_PI + 4 * KNT_PI / 3, 0.04);
}

TEST(a_stretched_piece_keeps_normals_that_are_square_to_its_surface) {
    shape s = shape_begin(64);
    shape_add_sphere(&s);
    shape_place(&s, knt_mat4_scaling((knt_vec3){3, 1, 1}), 0xFFFFFF);
    for (size_t i = 0; i < s.vertex_count; i++) {
        knt_vec3 gradient = knt_vec3_mul(s.vertices[i].position, (knt_vec3){1.0F / 9, 1, 1});
        assert_vec3_near(s.vertices[i].normal, knt_vec3_normalize(gradient), 1e-5);
    }
    assert_solid(&s, 4 * KNT_PI, 0.06);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_has_one_triangle_a_segment_at_each_pole_and_no_stray_vertex),
        cmocka_unit_test(boxes_cylinders_cones_and_limbs_are_closed_and_face_outwards),
        cmocka_unit_test(a_stretched_piece_keeps_normals_that_are_square_to_its_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
