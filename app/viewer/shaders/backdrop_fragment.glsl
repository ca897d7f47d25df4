// What lies behind the scene: a sky or stars, the glow of a sun, and an endless grid that takes shadows.
// The constants `stars` and `ground` come before this text, since a software renderer runs both sides of a
// branch on a uniform.
in vec2 screen;

uniform vec3 ray_origin;
uniform mat3 ray_axes; // half the view's width and height one unit away, and the direction of view
uniform bool parallel; // rays are parallel, and the first two axes are half the view's whole size
uniform float glow_radius;
uniform bool grid;
uniform mat3 ground_axes; // two along the ground, then its normal
uniform float ground_level;
uniform vec3 focus;  // in the world; every other position is relative to it
uniform float reach; // how far the camera is from its focus

out vec4 fragment;

vec3 random3(vec3 cell) {
    uvec3 v = uvec3(ivec3(cell) + 4096) * uvec3(2654435761u, 2246822519u, 3266489917u);
    uint h = v.x ^ (v.y >> 3) ^ (v.z >> 7) ^ (v.y << 11) ^ (v.z << 5);
    h = (h ^ (h >> 15)) * 2246822519u;
    h = (h ^ (h >> 13)) * 3266489917u;
    return vec3((uvec3(h ^ (h >> 16)) >> uvec3(0, 10, 20)) & 1023u) / 1023.0;
}

vec3 starlight(vec3 direction) {
    vec3 at = direction * 70.0;
    vec3 chance = random3(floor(at));
    vec3 star = normalize(floor(at) + 0.25 + 0.5 * random3(floor(at) + 311.0)) * 70.0;
    float pixels = distance(at, star) / max(length(fwidth(at)), 0.05);
    float brightness = 0.8 * pow(chance.x, 26.0) * exp(-3.0 * pixels * pixels);
    float band = exp(-9.0 * pow(abs(dot(direction, vec3(0.48, 0.78, -0.4))), 2.0));
    return vec3(0.0016, 0.0022, 0.0058) + band * vec3(0.0035, 0.0035, 0.0095) +
           brightness * mix(vec3(1.0, 0.8, 0.6), vec3(0.6, 0.75, 1.0), chance.y);
}

// How much of a pixel the lines `spacing` apart cover, fading out before they would crowd together.
float lines(vec2 at, vec2 pixel, float spacing) {
    vec2 away = abs(fract(at / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 cover = clamp(1.0 - away, 0.0, 1.0) * smoothstep(2.0, 14.0, spacing / pixel);
    return max(cover.x, cover.y);
}

vec3 over_ground(vec3 sky, vec3 origin, vec3 direction) {
    vec3 up = ground_axes[2];
    float slope = dot(direction, up);
    float along = (ground_level - dot(origin, up)) / (abs(slope) < 1e-6 ? 1e-6 : slope);
    vec3 position = origin + along * direction;
    vec2 at = (position * ground_axes).xy;
    vec2 pixel = max(fwidth(at), 1e-30);
    float away = length(at) / (reach + abs(ground_level));
    float near = along > 0.0 || parallel ? exp(-0.9 * away * away) : 0.0;
    if (near < 1e-4) {
        return sky;
    }
    vec3 color = parallel ? sky : vec3(0.062, 0.072, 0.095);
    if (grid) {
        at += (focus * ground_axes).xy;
        float level = log(reach / (parallel ? 10.0 : 3.5)) / log(10.0);
        float spacing = pow(10.0, floor(level));
        float cover = max(lines(at, pixel, spacing * 10.0), lines(at, pixel, spacing) * (1.0 - 0.7 * fract(level)));
        color += cover * vec3(0.040, 0.046, 0.060) * (parallel ? 0.4 : 1.0);
        vec2 axis = clamp(1.3 - abs(at) / pixel, 0.0, 1.0) * (parallel ? 0.25 : 0.6);
        color = mix(color, vec3(0.36, 0.08, 0.09), axis.y);
        color = mix(color, parallel ? vec3(0.1, 0.3, 0.1) : vec3(0.07, 0.16, 0.42), axis.x);
    }
    return mix(sky, color * mix(0.42, 1.0, light_reaching(position, up)), near);
}

void main() {
    vec3 origin = parallel ? ray_origin + ray_axes * vec3(screen, 0.0) : ray_origin;
    vec3 direction = parallel ? ray_axes[2] : normalize(ray_axes * vec3(screen, 1.0));
    vec3 color = stars ? starlight(direction)
                       : mix(vec3(0.020, 0.025, 0.038), vec3(0.008, 0.010, 0.018), 0.5 * length(screen));
    if (ground) {
        color = over_ground(color, origin, direction);
    }
    vec3 to_light = light.xyz - origin;
    if (stars && glow_radius > 0.0 && dot(to_light, direction) > 0.0) {
        float miss = max(length(cross(to_light, direction)) / glow_radius, 1.0);
        color += vec3(1.0, 0.42, 0.08) * (0.55 * exp(-7.0 * (miss - 1.0)) + 0.16 / (miss * miss * miss));
    }
    fragment = vec4(to_screen(color), 1.0);
}
