// Turns bytes into a script's choices. The values favour what goes wrong: quarter turns, mirrors, zeros and
// uneven scales. Each draw is a statement of its own, so that every compiler reads the bytes in one order.
#ifndef MODEL_SOURCE_H
#define MODEL_SOURCE_H

#include <kinetree/maths.h>

/// Past its last byte it gives zeros, or, with a seed, goes on for ever.
typedef struct source {
    const uint8_t *bytes;
    size_t left;
    uint32_t seed;
    bool planar; ///< Keeps every value in the XY plane.
} source;

/// An endless source that costs `from` two bytes, for a step that needs thousands of choices.
source source_branch(source *from);

uint8_t draw_byte(source *from);
/// `bound` is from 1 to 65,536.
size_t draw_below(source *from, size_t bound);
bool draw_one_in(source *from, size_t odds);
/// From -`reach` to `reach`.
float draw_number(source *from, float reach);
knt_vec3 draw_vector(source *from, float reach);
/// Never zero, and often along an axis.
knt_vec3 draw_direction(source *from);
/// Up to two whole turns either way.
float draw_angle(source *from);
knt_vec3 draw_angles(source *from);
/// Not always of unit length.
knt_quat draw_rotation(source *from);
knt_vec3 draw_scale(source *from);
knt_vec3 draw_shear(source *from);
knt_transform draw_transform(source *from);

#endif
