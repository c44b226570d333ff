// One row of a frame's `Line`, as a quad along its line.

in vec2 in_corner;
in vec4 in_ends;
in vec4 in_colour;
in vec4 in_style;
in float in_blur;

out vec2 point;  // along the line from its start, and across it
flat out vec4 colour;
flat out vec4 style;  // radius, rim, dash, fade
flat out float span;
flat out float blur;

uniform vec4 view;    // centre, half size
uniform float pixel;  // in units

void main() {
    vec2 line = in_ends.zw - in_ends.xy;
    span = length(line);
    vec2 along = span > 1e-6 ? line / span : vec2(1.0, 0.0);
    colour = in_colour;
    blur = in_blur * in_style.x;
    style = vec4(max(in_style.x, 0.6 * pixel), in_style.yzw);  // never so thin as to vanish
    float margin = style.x + pixel;
    point = mix(vec2(-margin), vec2(span + margin, margin), in_corner);
    vec2 at = in_ends.xy + point.x * along + point.y * vec2(-along.y, along.x);
    gl_Position = vec4((at - view.xy) / view.zw, 0.0, 1.0);
}
