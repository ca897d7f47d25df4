#include "planet_skin.h"

#include <math.h>

enum {
    WIDTH = 256,
    HEIGHT = 128,
    OCTAVES = 4
};

static float lattice(int x, int y, int z) {
    uint32_t hash = (uint32_t)x * 73856093U ^ (uint32_t)y * 19349663U ^ (uint32_t)z * 83492791U;
    hash = (hash ^ hash >> 13U) * 1274126177U;
    return (float)((hash ^ hash >> 16U) & 0xFFFFU) / 0xFFFF;
}

static float ease(float t) {
    t = knt_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static float value_noise(knt_vec3 at) {
    knt_vec3 cell = {floorf(at.x), floorf(at.y), floorf(at.z)};
    float along_x[4];
    for (int i = 0; i < 4; i++) {
        int y = (int)cell.y + i % 2;
        int z = (int)cell.z + i / 2;
        along_x[i] =
            knt_lerp(lattice((int)cell.x, y, z), lattice((int)cell.x + 1, y, z), ease(at.x - cell.x));
    }
    float up = ease(at.y - cell.y);
    return knt_lerp(knt_lerp(along_x[0], along_x[1], up), knt_lerp(along_x[2], along_x[3], up),
                    ease(at.z - cell.z));
}

// From 0 to 1, and mostly near the middle.
static float altitude(knt_vec3 at) {
    float sum = 0.5F;
    float weight = 0.8F;
    for (int octave = 0; octave < OCTAVES; octave++) {
        at = knt_vec3_add(knt_vec3_scale(at, octave ? 2.1F : 1), (knt_vec3){5.3F, 1.7F, 9.1F});
        sum += weight * (value_noise(at) - 0.5F);
        weight /= 2;
    }
    return knt_clamp(sum, 0, 1);
}

static knt_vec3 bytes_of(uint32_t color) {
    return (knt_vec3){(float)(color >> 16U), (float)(color >> 8U & 0xFFU), (float)(color & 0xFFU)};
}

static knt_vec3 color_at(const planet_skin *skin, knt_vec3 direction) {
    float height = altitude(knt_vec3_mul(direction, skin->grain));
    bool sea = skin->sea_level > 0;
    float shore = sea ? skin->sea_level : 0.5F;
    knt_vec3 land =
        knt_vec3_lerp(bytes_of(skin->colors[1]), bytes_of(skin->colors[2]), ease((height - shore) * 3));
    knt_vec3 color =
        knt_vec3_lerp(land, bytes_of(skin->colors[0]), ease((shore - height) * (sea ? 30.0F : 3.0F)));
    float frost =
        skin->ice > 0 ? ease((fabsf(direction.y) + 0.2F * (height - 0.5F) - 1 + skin->ice) * 30) : 0;
    return knt_vec3_lerp(color, bytes_of(0xF2F6FA), frost);
}

material planet_skin_paint(scene *s, const planet_skin *skin) {
    material painted = material_plain();
    image picture;
    if (!image_create(&picture, WIDTH, HEIGHT)) {
        scene_check(s, KNT_NO_MEMORY);
        return painted;
    }
    for (int y = 0; y < HEIGHT; y++) {
        float polar = KNT_PI * ((float)y + 0.5F) / HEIGHT;
        float girth = knt_sin(polar);
        for (int x = 0; x < WIDTH; x++) {
            float around = 2 * KNT_PI * (float)x / WIDTH;
            knt_vec3 color =
                color_at(skin, (knt_vec3){girth * knt_sin(around), knt_cos(polar), girth * knt_cos(around)});
            uint8_t *pixel = image_pixel(&picture, x, y);
            pixel[0] = (uint8_t)color.x;
            pixel[1] = (uint8_t)color.y;
            pixel[2] = (uint8_t)color.z;
            pixel[3] = UINT8_MAX;
        }
    }
    painted.texture = scene_add_image(s, picture);
    painted.wrap_v = WRAP_CLAMP;
    return painted;
}
