in vec2 in_corner;
out vec2 point;

uniform vec4 view;   // centre, half size
uniform vec2 end;    // half the size of what is drawn

void main() {
    point = (2.0 * in_corner - 1.0) * end;
    gl_Position = vec4((point - view.xy) / view.zw, 0.0, 1.0);
}
