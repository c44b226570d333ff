in vec2 in_vert;
out vec2 point;

uniform vec4 view;  // centre, half size

void main() {
    gl_Position = vec4(in_vert, 0.0, 1.0);
    point = view.xy + in_vert * view.zw;
}
