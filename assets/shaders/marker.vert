#version 330
#include "common.glsl"

const int RAY = 11;
const float RAY_SPREAD = tan(radians(0.5));

in vec2 in_at;
in float in_heading;
in float in_radius;
in float in_shape;
in float in_detail;
in vec4 in_colour;

out vec2 local;  // in radii, with x the way that the marker faces
flat out float radius;
flat out int shape;
flat out float detail;
flat out vec4 colour;

void main() {
    vec2 ahead = vec2(cos(in_heading), sin(in_heading));
    vec2 offset = corner(gl_VertexID) * (in_radius + 2.0 * pixel);
    if (int(in_shape) == RAY) {
        // A bare triangle, so that neighbours meet without seams or overlap.
        vec2 unit = corner(gl_VertexID);
        offset = vec2(1.0, unit.y * RAY_SPREAD) * in_radius * step(0.0, unit.x);
    }
    local = offset / in_radius;
    radius = in_radius;
    shape = int(in_shape);
    detail = in_detail;
    colour = in_colour;
    gl_Position = project(in_at + ahead * offset.x + vec2(-ahead.y, ahead.x) * offset.y);
}
