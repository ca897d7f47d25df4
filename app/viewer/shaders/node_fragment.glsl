// Writes which node covers a pixel, counted from 1. The shadow pass uses it too, for its depth alone.
out vec4 fragment;

void main() {
    if (base_color().a < alpha_cutoff) {
        discard;
    }
    fragment = vec4((ivec4(node_and_selected.x + 1) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}
