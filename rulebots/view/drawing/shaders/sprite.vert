// One row of a frame's `Sprite`.

in vec2 in_corner;
in vec4 in_place;  // x, y, width, angle
in float in_opacity;

out vec2 at;
flat out float opacity;

uniform vec4 view;       // centre, half size
uniform float tallness;  // of the picture, against its width

void main() {
    at = in_corner;
    opacity = in_opacity;
    vec2 own = (in_corner - 0.5) * in_place.z * vec2(1.0, tallness), along = vec2(cos(in_place.w), sin(in_place.w));
    vec2 point = in_place.xy + own.x * along + own.y * vec2(-along.y, along.x);
    gl_Position = vec4((point - view.xy) / view.zw, 0.0, 1.0);
}
