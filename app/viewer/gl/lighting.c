#include "gl/lighting.h"

#include "gl/program.h"

#include <math.h>

enum {
    SHADOW_SIDE = 2048
};

void lighting_create(lighting *l, int unit) {
    *l = (lighting){.unit = unit};
    glGenTextures(1, &l->shadow_map);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, l->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SHADOW_SIDE, SHADOW_SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    glGenFramebuffers(1, &l->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, l->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, l->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void lighting_free(lighting *l) {
    glDeleteFramebuffers(1, &l->framebuffer);
    glDeleteTextures(1, &l->shadow_map);
}

void lighting_aim(lighting *l, const scene *s, const view *seen, bool allow_shadows) {
    knt_node sun = s->setting.sun;
    if (!knt_node_is_none(sun)) {
        knt_vec3 scale = knt_node_world_scale(s->tree, sun);
        l->light = knt_vec4_from_vec3(knt_vec3_sub(knt_node_world_position(s->tree, sun), seen->focus), 1);
        l->glow_radius = s->setting.sun_radius * fminf(fabsf(scale.x), fminf(fabsf(scale.y), fabsf(scale.z)));
        l->shadows = false;
        return;
    }
    knt_vec3 towards = knt_vec3_normalize((knt_vec3){-0.3F, 0.8F, 0.6F});
    float half = 0.7F * seen->distance;
    knt_mat4 from_light =
        knt_mat4_look_at((knt_vec3){0, 0, 0}, knt_vec3_negate(towards), (knt_vec3){0, 1, 0});
    // The map moves in whole texels, so shadows hold still while the camera pans.
    knt_vec3 centre = knt_mat4_transform_point(from_light, seen->focus);
    l->shadow_texel = 2 * half / SHADOW_SIDE;
    knt_vec3 slip = {fmodf(centre.x, l->shadow_texel), fmodf(centre.y, l->shadow_texel), 0};
    knt_mat4 fit = knt_mat4_mul(knt_mat4_scaling((knt_vec3){1 / half, 1 / half, -0.5F / half}),
                                knt_mat4_translation(slip));
    l->shadow_matrix = knt_mat4_mul(fit, from_light);
    l->light = knt_vec4_from_vec3(towards, 0);
    l->glow_radius = 0;
    l->shadows = allow_shadows && !s->setting.flat;
}

void lighting_begin_shadows(const lighting *l) {
    glBindFramebuffer(GL_FRAMEBUFFER, l->framebuffer);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    // What lies between the light and the map's near side still casts a shadow.
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
}

void lighting_end_shadows(void) {
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void lighting_apply(const lighting *l, GLuint program) {
    program_set_vec4(program, "light", l->light);
    program_set_int(program, "shadows", l->shadows);
    program_set_int(program, "shadow_map", l->unit);
    program_set_mat4(program, "shadow_matrix", &l->shadow_matrix);
    program_set_float(program, "shadow_texel", l->shadow_texel);
}
