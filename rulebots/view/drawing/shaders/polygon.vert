in vec2 in_vert;

uniform vec4 view;  // centre, half size

void main() { gl_Position = vec4((in_vert - view.xy) / view.zw, 0.0, 1.0); }
