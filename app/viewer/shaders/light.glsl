// The key light and its shadow, and the way from linear light to the screen.
uniform vec4 light; // a direction towards the light if w is 0, else its position
uniform bool shadows;
uniform mat4 shadow_matrix;
uniform float shadow_texel; // the width of one texel of the map, in the world
uniform sampler2DShadow shadow_map;

float light_reaching(vec3 position, vec3 normal) {
    if (!shadows) {
        return 1.0;
    }
    vec3 at = (shadow_matrix * vec4(position + normal * shadow_texel * 3.0, 1.0)).xyz * 0.5 + 0.5;
    at.z = min(at.z, 1.0);
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float lit = texture(shadow_map, at + vec3(vec2(-1.2, -0.4) * texel, 0.0)) +
                texture(shadow_map, at + vec3(vec2(0.4, -1.2) * texel, 0.0)) +
                texture(shadow_map, at + vec3(vec2(1.2, 0.4) * texel, 0.0)) +
                texture(shadow_map, at + vec3(vec2(-0.4, 1.2) * texel, 0.0));
    float outside = smoothstep(0.44, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    return mix(lit / 4.0, 1.0, outside);
}

vec3 to_screen(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}
