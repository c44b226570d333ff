in vec2 point;
flat in vec4 colour;
flat in vec4 style;
flat in float span;
flat in float blur;  // in units
out vec4 result;  // with alpha premultiplied

uniform float pixel;

void main() {
    float along = clamp(point.x, 0.0, span);
    float outside = length(point - vec2(along, 0.0)) - style.x;
    if (style.y > 0.0) outside = max(outside, -outside - max(style.y, pixel));
    if (style.z > 0.0) outside = max(outside, (abs(fract(along / style.z) - 0.5) - 0.3) * style.z);
    float strength = 1.0 - style.w * (1.0 - along / max(span, 1e-6));
    result = vec4(colour.rgb, 1.0) * colour.a * strength * clamp((0.5 * pixel - outside) / (pixel + blur), 0.0, 1.0);
}
