// Where to sample so that an enlarged texel is a square with a smooth edge. `span` is texels a pixel.
vec2 sharpened(vec2 texel, float span) {
    vec2 seam = floor(texel + 0.5);
    return seam + clamp((texel - seam) / min(span, 1.0), -0.5, 0.5);
}
