#include "frame.h"

#include <kinetree/world.h>

#define SANE_SIZE 1e8
#define SANE_DISTANCE 1e14

frame frame_of_root(bool large_world) {
    mat identity = diagonal(ONES);
    return (frame){.axes = identity,
                   .parts = {identity, ZEROS, ONES},
                   .signs = ONES,
                   .rotation_product = identity,
                   .scale_product = ONES,
                   .is_root = true,
                   .large_world = large_world,
                   .sane = true};
}

/// R * H * |S| * signs(S) of the parent, less what is ignored.
static frame inherit_axes(const frame *parent, unsigned ignored) {
    frame f = *parent;
    f.under_flat = parent->flat && !(ignored & KNT_IGNORE_SCALE);
    if (!(ignored & (KNT_IGNORE_ROTATION | KNT_IGNORE_SCALE | KNT_IGNORE_MIRROR))) {
        return f;
    }
    f.signs = ignored & KNT_IGNORE_MIRROR ? ONES : parent->signs;
    f.axes = diagonal(f.signs);
    f.scale_product = f.signs;
    f.blur = 0;
    if (!(ignored & KNT_IGNORE_SCALE)) {
        mat size = diagonal(product(parent->parts.scale, parent->signs));
        f.axes = multiply(multiply(shearing(parent->parts.shear), size), f.axes);
        f.scale_product = product(product(parent->scale_product, parent->signs), f.signs);
        f.blur = parent->under_flat ? INFINITY : parent->parts_error;
    }
    if (ignored & KNT_IGNORE_ROTATION) {
        f.rotation_product = diagonal(ONES);
    } else {
        f.axes = multiply(parent->parts.rotation, f.axes);
        f.blur += parent->parts_error;
    }
    f.blur = f.blur < VAGUE ? f.blur : INFINITY;
    f.axes_error = f.blur < VAGUE ? f.blur * norm(f.axes) : INFINITY;
    return f;
}

static void place(frame *f, const frame *parent, const local *l) {
    f->position = l->position;
    f->position_error = l->position_error;
    if (!parent->is_root && !(l->ignored & KNT_IGNORE_POSITION)) {
        double size = norm(parent->axes);
        f->position = plus(parent->position, apply(parent->axes, l->position));
        f->position_error = parent->position_error + size * l->position_error +
                            (parent->axes_error + ROUNDING * size) * length(l->position);
    }
    f->position_error += (f->large_world ? 4 * DBL_EPSILON : ROUNDING) * length(f->position);
}

static bool is_sane(const frame *f, const local *l, mat unscaled) {
    bool sane = length(f->position) < SANE_DISTANCE && length(l->position) < SANE_DISTANCE &&
                length(l->shear) < SANE_SIZE && norm(f->axes) < SANE_SIZE;
    for (int i = 0; i < 3; i++) {
        double scale = fabs(l->scale.at[i]);
        double least = scale * (f->under_flat ? norm(unscaled) : length(unscaled.column[i]));
        sane = sane && scale < SANE_SIZE && (least == 0 || least > 1 / SANE_SIZE);
    }
    return sane;
}

frame frame_of_child(const frame *parent, const local *l) {
    frame f = inherit_axes(parent, l->ignored);
    mat own = multiply(l->rotation, shearing(l->shear));
    mat unscaled = multiply(f.axes, own);
    double step = (ROUNDING + l->axes_error) * norm(f.axes) * norm(own);

    f.is_root = false;
    f.flat = f.under_flat || determinant(diagonal(l->scale)) == 0;
    f.axes = multiply(unscaled, diagonal(l->scale));
    f.rotation_product = multiply(f.rotation_product, l->rotation);
    f.scale_product = product(f.scale_product, l->scale);
    f.product_error += ROUNDING + l->axes_error;
    f.axes_error = (f.axes_error * norm(own) + step) * length(l->scale);
    if (f.under_flat) {
        f.parts = (split){f.rotation_product, ZEROS, ZEROS};
        f.blur = INFINITY;
        f.parts_error = f.product_error;
    } else {
        // A node's own scale has no say in its world rotation and shear, so they survive when it is zero.
        f.parts = split_axes(unscaled, f.signs);
        f.parts.scale = product(f.parts.scale, l->scale);
        f.blur += step * norm(inverse(unscaled));
        f.parts_error = f.blur * skewness(unscaled) * skewness(unscaled);
        f.axes_error = f.blur < VAGUE ? fmin(f.axes_error, f.blur * norm(f.axes)) : f.axes_error;
    }
    f.signs = product(f.signs, signs_of(l->scale));
    place(&f, parent, l);
    f.sane = parent->sane && is_sane(&f, l, unscaled);
    if (!f.sane) {
        f.blur = f.axes_error = f.parts_error = f.product_error = f.position_error = INFINITY;
    }
    return f;
}

frame frame_inherited(const frame *parent, unsigned ignored) {
    return frame_of_child(parent, &(local){.rotation = diagonal(ONES), .scale = ONES, .ignored = ignored});
}

double frame_axis_error(const frame *f, int axis) {
    return f->blur < VAGUE ? f->blur * length(f->axes.column[axis]) : f->axes_error;
}

static vec mix(vec a, vec b, double fraction) {
    return plus(times(a, 1 - fraction), times(b, fraction));
}

bool local_flips(const local *from, const local *to) {
    bool flips = false;
    for (int i = 0; i < 3; i++) {
        flips = flips || from->scale.at[i] * to->scale.at[i] < 0;
    }
    return flips;
}

local local_blend(const local *from, const local *to, double fraction) {
    local l = *to;
    vec axis;
    double angle = turn_of(multiply(transpose(from->rotation), to->rotation), &axis);
    l.position = mix(from->position, to->position, fraction);
    l.position_error = ROUNDING * distance(from->position, to->position);
    if (local_flips(from, to)) {
        return l;
    }
    l.rotation = multiply(from->rotation, turning(axis, angle * fraction));
    l.shear = mix(from->shear, to->shear, fraction);
    l.scale = mix(from->scale, to->scale, fraction);
    // Half a turn has no shorter way, and a scale loses its digits as it passes through zero.
    l.axes_error = cos(angle) < -0.9999 ? INFINITY : ROUNDING * (2 + distance(from->shear, to->shear));
    for (int i = 0; i < 3; i++) {
        double change = fabs(from->scale.at[i] - to->scale.at[i]);
        l.axes_error += change > 0 ? ROUNDING * change / fabs(l.scale.at[i]) : 0;
    }
    l.axes_error = l.axes_error < VAGUE ? l.axes_error : INFINITY;
    return l;
}
