#version 330
#include "common.glsl"

uniform float thinnest;  // one window unit, in arena units

in vec2 in_start;
in vec2 in_end;
in float in_radius;
in float in_start_alpha;
in vec4 in_colour;

out vec2 local;  // along and across the line, from its start
flat out vec2 extent;  // length and radius
out vec4 colour;

void main() {
    vec2 span = in_end - in_start;
    float len = length(span);
    vec2 along = len > 0.0 ? span / len : vec2(1.0, 0.0);
    float radius = max(in_radius, 0.5 * thinnest);
    vec2 side = corner(gl_VertexID);
    local = vec2(max(side.x, 0.0) * len, 0.0) + side * (radius + pixel);
    extent = vec2(len, radius);
    colour = vec4(in_colour.rgb, side.x < 0.0 ? in_start_alpha : in_colour.a);
    gl_Position = project(in_start + along * local.x + vec2(-along.y, along.x) * local.y);
}
