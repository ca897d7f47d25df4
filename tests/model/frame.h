// The transform model in double precision: a node's world transform from its parent's, together with an
// estimate of how far single precision may stray from it. The estimates let a comparison be tight where the
// problem is well conditioned, and are infinite where no answer is promised.
#ifndef MODEL_FRAME_H
#define MODEL_FRAME_H

#include "algebra.h"

#include <float.h>

#define ROUNDING ((double)FLT_EPSILON)
/// Past this relative error the estimates, which are of first order, mean nothing.
#define VAGUE 2e-3

typedef struct local {
    vec position;
    mat rotation;
    vec shear, scale;
    unsigned ignored;
    double axes_error, position_error; ///< Of a blend; 0 for stored values.
} local;

typedef struct frame {
    vec position; ///< Absolute.
    mat axes;
    split parts; ///< The shear and the scale mean nothing under a flattened parent.
    vec signs;
    mat rotation_product;
    vec scale_product;
    bool is_root;
    bool large_world;
    bool under_flat; ///< The axes that it inherits are flattened.
    bool flat;       ///< They are, or one of its own scales is zero.
    bool sane;       ///< It and its ancestors are far from the limits of a float.

    double blur;           ///< Of each axis, relative to its length.
    double axes_error;     ///< Absolute, which also holds for flattened axes.
    double parts_error;    ///< Of the rotation and the shear, and of the scale relative to its size.
    double product_error;  ///< Of the two products, likewise.
    double position_error; ///< Absolute.
} frame;

frame frame_of_root(bool large_world);
frame frame_of_child(const frame *parent, const local *l);

/// The frame that a child with the identity and these KNT_IGNORE_ flags has.
frame frame_inherited(const frame *parent, unsigned ignored);

/// The absolute error of axis number `axis`.
double frame_axis_error(const frame *f, int axis);

/// Whether a scale changes sign, so that only the position is blended.
bool local_flips(const local *from, const local *to);

local local_blend(const local *from, const local *to, double fraction);

#endif
