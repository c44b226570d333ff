// The health bar over a sprite. `in_extra.z` is its height.

in vec2 in_corner;

out vec2 at;
flat out float health;

void main() {
    at = (2.0 * in_corner - 1.0) * (vec2(0.355, 0.025 + max(0.035, 0.4 * pixel)) + 0.5 * pixel);
    gl_Position = project(at + vec2(0.0, in_extra.z));
    health = in_state.x;
}
