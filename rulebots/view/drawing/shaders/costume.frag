in vec2 texel;
flat in vec4 cloth;
flat in vec4 effect;
flat in int level;
out vec4 result;  // with alpha premultiplied

uniform sampler2D atlas, dyes;
uniform vec2 size;  // of both

void main() {
    vec2 at = (SKETCH ? texel : sharpened(texel, effect.x)) / size;
    vec4 paint = textureLod(atlas, at, float(level));
    float dye = texelFetch(dyes, ivec2(texel * effect.y), level).r;
    vec3 colour = paint.rgb * mix(vec3(1.0), cloth.rgb, dye) * (1.0 - effect.w);
    result = vec4(mix(colour, vec3(1.0, 0.08, 0.06) * paint.a, effect.z), paint.a) * cloth.a;
}
