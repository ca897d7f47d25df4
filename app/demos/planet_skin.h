// Textures for suns, planets and moons, painted from noise.
#ifndef DEMOS_PLANET_SKIN_H
#define DEMOS_PLANET_SKIN_H

#include "scene.h"

typedef struct planet_skin {
    uint32_t colors[3]; ///< sRGB 0xRRGGBB: the lowest ground, the middle and the highest.
    knt_vec3 grain;     ///< How fine the pattern is along each axis; a large Y alone makes bands.
    float sea_level;    ///< From 0 to 1: below it, the first colour has a sharp shore. 0: no sea.
    float ice;          ///< How far the polar caps reach, from 0 to 1.
} planet_skin;

/// A material whose texture wraps a sphere without a seam.
material planet_skin_paint(scene *s, const planet_skin *skin);

#endif
