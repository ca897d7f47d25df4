#include "source.h"

#define QUARTER_TURN 1.57079633f
#define HALF_ROOT_2 0.70710678f

source source_branch(source *from) {
    return (source){.seed = 1 + (uint32_t)draw_below(from, 65536) * 65521, .planar = from->planar};
}

uint8_t draw_byte(source *from) {
    if (from->left > 0) {
        from->left--;
        return *from->bytes++;
    }
    // Marsaglia's xorshift, which stays at zero without a seed.
    from->seed ^= from->seed << 13;
    from->seed ^= from->seed >> 17;
    from->seed ^= from->seed << 5;
    return (uint8_t)(from->seed >> 11);
}

size_t draw_below(source *from, size_t bound) {
    size_t value = draw_byte(from);
    if (bound > 64) {
        value |= (size_t)draw_byte(from) << 8;
    }
    return value % bound;
}

bool draw_one_in(source *from, size_t odds) {
    return draw_below(from, odds) == odds - 1;
}

float draw_number(source *from, float reach) {
    int byte = draw_byte(from);
    return (float)(byte < 128 ? byte : byte - 255) / 127 * reach;
}

knt_vec3 draw_vector(source *from, float reach) {
    knt_vec3 v;
    v.x = draw_number(from, reach);
    v.y = draw_number(from, reach);
    v.z = from->planar ? 0 : draw_number(from, reach);
    return v;
}

knt_vec3 draw_direction(source *from) {
    static const knt_vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -2, 0}, {0, 0, 1}, {0, 0, -1}};
    knt_vec3 v = draw_one_in(from, 2) ? draw_vector(from, 2) : (knt_vec3){0, 0, 0};
    return v.x != 0 || v.y != 0 ? v : axes[draw_below(from, from->planar ? 4 : 6)];
}

float draw_angle(source *from) {
    return draw_one_in(from, 4) ? QUARTER_TURN * ((float)draw_below(from, 17) - 8)
                                : draw_number(from, 7.9f * QUARTER_TURN);
}

knt_vec3 draw_angles(source *from) {
    knt_vec3 angles;
    angles.x = from->planar ? 0 : draw_angle(from);
    angles.y = from->planar ? 0 : draw_angle(from);
    angles.z = draw_angle(from);
    return angles;
}

knt_quat draw_rotation(source *from) {
    static const knt_quat square[] = {
        {0, 0, 0, 1},  {0, 0, HALF_ROOT_2, HALF_ROOT_2}, {0, 0, 1, 0},
        {0, 0, 0, -1}, {HALF_ROOT_2, 0, 0, HALF_ROOT_2}, {0, -HALF_ROOT_2, 0, HALF_ROOT_2},
        {0, 1, 0, 0},  {0.5f, 0.5f, 0.5f, 0.5f}};
    if (draw_below(from, 4) == 0) {
        return square[draw_below(from, from->planar ? 4 : 8)];
    }
    knt_vec3 v = draw_vector(from, 1);
    float w = draw_number(from, 1);
    knt_quat q = from->planar ? (knt_quat){0, 0, v.x, w} : (knt_quat){v.x, v.y, v.z, w};
    if (q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0) {
        return square[0];
    }
    return draw_one_in(from, 4) ? q : knt_quat_normalize(q);
}

/// From 1/2 to 2.
static float draw_size(source *from) {
    float number = draw_number(from, 1);
    return number < 0 ? 1 / (1 - number) : 1 + number;
}

knt_vec3 draw_scale(source *from) {
    enum {
        EVEN = 24,
        UNEVEN = 38,
        MIRRORED = 50,
        EXTREME = 61,
        FLAT = 62
    };
    size_t kind = draw_below(from, 64);
    float even = kind < EVEN ? 1 : kind == EXTREME ? (draw_one_in(from, 2) ? 1e-3f : 1e2f) : draw_size(from);
    float scale[3] = {even, even, even};
    size_t chosen = kind >= MIRRORED ? draw_below(from, 8) : 0;
    for (size_t i = 0; i < 3; i++) {
        scale[i] = kind >= UNEVEN && kind != EXTREME && draw_one_in(from, 2) ? draw_size(from) : scale[i];
        if (chosen >> i & 1) {
            scale[i] = kind >= FLAT ? 0 : -scale[i];
        }
    }
    return (knt_vec3){scale[0], scale[1], from->planar ? 1 : scale[2]};
}

knt_vec3 draw_shear(source *from) {
    knt_vec3 shear = draw_vector(from, 0.8f);
    return from->planar ? (knt_vec3){shear.x, 0, 0} : shear;
}

knt_transform draw_transform(source *from) {
    knt_transform t;
    t.position = draw_vector(from, 5);
    t.rotation = draw_rotation(from);
    t.shear = draw_one_in(from, 8) ? draw_shear(from) : (knt_vec3){0, 0, 0};
    t.scale = draw_scale(from);
    return t;
}
