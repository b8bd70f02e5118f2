#version 330
#include "common.glsl"

// Lines laid end to end have no caps, which would overlap and show as beads.
uniform bool capped;

in vec2 local;
flat in vec2 extent;
in vec4 colour;

out vec4 result;

void main() {
    float beyond = local.x - clamp(local.x, 0.0, extent.x);
    float inside = coverage(length(vec2(beyond, local.y)) - extent.y);
    result = vec4(colour.rgb, capped || beyond == 0.0 ? colour.a * inside : 0.0);
}
