out vec4 result;

uniform sampler2D picture;

void main() {
    vec4 texel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    if (texel.a == 0.0) discard;
    result = vec4(texel.rgb, SHEER ? texel.a : 1.0);
}
