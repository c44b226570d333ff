in vec2 at;
flat in float opacity;
out vec4 result;  // with alpha premultiplied

uniform sampler2D picture;

void main() { result = texture(picture, at) * opacity; }
