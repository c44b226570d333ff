// A tile's own slice of the atlas, under the shadows and roofs that reach over it from the west and the south.
// So a frame costs the same however many buildings there are.

in vec2 at;
out vec4 result;  // with alpha premultiplied

uniform usampler2D tiles;  // as in a frame's `Tiles`
uniform sampler2D atlas, tints;
uniform float detail;  // which of the atlas's levels to use
uniform float pixels;  // across a tile
uniform vec2 slice;    // a tile's share of the atlas

// `from` says which neighbour it is, and `edges` which of its building's sides it must be on to reach this far.
void lay(ivec2 from, uint edges) {
    uvec4 tile = texelFetch(tiles, ivec2(floor(at)) + 1 - from, 0);
    if ((tile.b & edges) != edges) return;
    // Half a texel in from the picture's own edge, or seams would show between roads.
    float margin = 0.5 * exp2(detail) / pixels;
    vec2 part = (tile.b & 4u) != 0u ? clamp(fract(at), margin, 1.0 - margin) : fract(at);
    vec4 paint = textureLod(atlas, (vec2(tile.rg) + vec2(from) + part) * slice, detail);
    if (TINTED) {
        vec4 tint = texelFetch(tints, ivec2(tile.a, 0), 0);
        float light = 0.55 * paint.a + 0.62 * dot(paint.rgb, vec3(0.3, 0.55, 0.15));
        light *= smoothstep(0.45, 0.8, paint.a);  // a shadow stays dark
        paint.rgb = mix(paint.rgb, tint.rgb * light, tint.a);
        if (edges == 0u) result = vec4(tint.rgb, 1.0) * 0.62 * tint.a;
    }
    result = paint + result * (1.0 - paint.a);
}

void main() {
    result = vec4(0.0);
    lay(ivec2(0, 0), 0u);
    if (FAR) return;
    lay(ivec2(1, 0), 1u);
    lay(ivec2(0, 1), 2u);
    lay(ivec2(1, 1), 3u);
}
