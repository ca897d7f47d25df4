// Places a corner of a flat shape, given in points from the top left of the window.
layout(location = 0) in vec4 position_and_local;
layout(location = 1) in vec4 shape_size;
layout(location = 2) in vec4 color;

uniform vec2 canvas_size;

out vec2 local;
flat out vec4 shape;
flat out vec4 paint;

void main() {
    local = position_and_local.zw;
    shape = shape_size;
    paint = color;
    gl_Position = vec4((position_and_local.xy / canvas_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
