// What the fragment shaders of a mesh share: their inputs and the base colour.
in vec3 world_position;
in vec3 world_normal;
in vec2 surface_uv;
in vec4 surface_color;
flat in ivec2 node_and_selected;

uniform sampler2D base_texture;
uniform vec4 base_factor;
uniform float alpha_cutoff;

vec4 base_color() {
    return base_factor * surface_color * texture(base_texture, surface_uv);
}
