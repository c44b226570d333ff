in vec2 at;
flat in float opacity;
out vec4 result;  // with alpha premultiplied

uniform sampler2D picture;

void main() {
    vec2 size = vec2(textureSize(picture, 0));
    float span = length(dFdx(at * size));
    result = opacity * (CRISP ? textureLod(picture, sharpened(at * size, span) / size, log2(span)) : texture(picture, at));
}
