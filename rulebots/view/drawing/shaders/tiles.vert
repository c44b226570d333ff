in vec2 in_vert;  // in tiles, from the bottom left of the map
out vec2 at;

uniform vec4 view;   // centre, half size
uniform float edge;  // half the map's side

void main() {
    at = in_vert;
    gl_Position = vec4((at - edge - view.xy) / view.zw, 0.0, 1.0);
}
