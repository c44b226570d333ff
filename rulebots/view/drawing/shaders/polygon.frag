out vec4 result;

uniform vec4 colour;  // with alpha premultiplied

void main() { result = colour; }
