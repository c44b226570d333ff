in vec2 at;
flat in float health;
out vec4 result;  // with alpha premultiplied

uniform float pixel;

void main() {
    vec4 bar = health_bar(at, health, pixel);
    result = vec4(bar.rgb, 1.0) * bar.a;
}
