#version 330
#include "common.glsl"

// In the order of `Shape` in batches.py, which says what `detail` means to each.
const int SOLDIER = 0, RING = 1, GLOW = 2, ZONE = 3, SECTOR = 4;
const int DUMMY = 5, TURRET = 6, FLAG = 7, SPAWN = 8, CROSS = 9, CHASER = 10, RAY = 11;
const int PELLET = 12, HOSTILE_PELLET = 13, GEM = 14;

const vec3 INK = vec3(0.03, 0.05, 0.07);

in vec2 local;
flat in float radius;
flat in int shape;
flat in float detail;
flat in vec4 colour;

out vec4 result;

float inside(float edge) {
    return coverage(edge * radius);
}

float box(vec2 at, vec2 centre, vec2 half_size) {
    vec2 beyond = abs(at - centre) - half_size;
    return max(beyond.x, beyond.y);
}

void main() {
    float reach = length(local);
    vec2 folded = vec2(local.x, abs(local.y));
    float hairline = 0.6 * pixel / radius;
    float alpha = 0.0;
    float ink = 0.0;  // how far the colour gives way to the dark outline
    float shine = 0.0;  // and to white

    if (shape == SOLDIER) {
        // A dart: two swept edges meet at the nose, with a notch in the tail.
        float wing = dot(folded - vec2(1.0, 0.0), vec2(0.38, 0.925));
        float tail = dot(folded - vec2(-0.36, 0.0), vec2(-0.87, -0.49));
        float edge = max(wing, tail);
        alpha = inside(max(edge - 1.6 * hairline, reach - 1.0 - hairline));
        ink = 1.0 - inside(edge) * mix(0.45, 1.0, detail);
    } else if (shape == RING) {
        float width = max(detail / radius, hairline);
        alpha = inside(abs(reach - 1.0 + width) - width);
    } else if (shape == GLOW) {
        float falloff = max(1.0 - reach, 0.0);
        alpha = falloff * falloff;
    } else if (shape == ZONE) {
        float dashes = max(floor(radius / 3.0), 8.0);
        float dash = smoothstep(-0.6, 0.0, sin(atan(local.y, local.x + 1e-6) * dashes));
        alpha = max(inside(abs(reach - 1.0) - hairline) * dash, 0.1 * inside(reach - 1.0));
    } else if (shape == SECTOR) {
        float edge = detail >= 3.14 ? -1.0 : dot(folded, vec2(-sin(detail), cos(detail)));
        alpha = inside(edge) * max(1.0 - reach, 0.0);
    } else if (shape == DUMMY) {
        alpha = inside(reach - 1.0);
        ink = inside(abs(reach - 0.55) - 0.18);
    } else if (shape == TURRET) {
        float barrel = box(local, vec2(0.5, 0.0), vec2(0.5, 0.12));
        alpha = inside(min(reach - 0.6, barrel));
        ink = inside(abs(reach - 0.36) - 0.09) * (1.0 - inside(barrel));
    } else if (shape == FLAG) {
        float pole = box(local, vec2(0.0, 0.5), vec2(0.045, 0.5));
        float cloth = max(-local.x, dot(vec2(local.x - 0.8, abs(local.y - 0.7)), vec2(0.35, 0.94)));
        alpha = inside(min(min(pole, cloth), reach - 0.16));
    } else if (shape == SPAWN) {
        vec2 quadrant = abs(local);
        float frame = abs(max(quadrant.x, quadrant.y) - 0.92) - 0.06;
        float brackets = max(frame, 0.45 - min(quadrant.x, quadrant.y));
        alpha = inside(min(brackets, reach - 0.12));
    } else if (shape == CROSS) {
        alpha = inside(max(abs(abs(local.x) - folded.y) * 0.707 - 0.16, reach - 1.0));
    } else if (shape == CHASER) {
        float jaws = dot(folded, vec2(0.6, -0.8));
        alpha = inside(max(reach - 1.0, jaws));
        ink = inside(length(folded - vec2(-0.1, 0.52)) - 0.16);
    } else if (shape == RAY) {
        alpha = 1.0 - detail * local.x;
    } else if (shape == PELLET) {
        float falloff = max(1.0 - reach, 0.0);
        alpha = max(inside(reach - 0.3), 0.8 * falloff * falloff);
        shine = 0.75 * smoothstep(0.3, 0.05, reach);
    } else if (shape == HOSTILE_PELLET) {
        float diamond = (abs(local.x) + folded.y - 1.0) * 0.707;
        alpha = inside(diamond);
        ink = inside(diamond + 0.33);
    } else if (shape == GEM) {
        float hexagon = max(dot(abs(local), vec2(0.866, 0.5)), folded.y) - 0.85;
        float facet = floor(atan(local.y, local.x + 1e-6) * 0.955);
        alpha = inside(hexagon);
        ink = 0.35 * mod(facet, 2.0) * inside(hexagon + 0.14);
        shine = 0.7 * (1.0 - inside(hexagon + 0.14));
    }
    result = vec4(mix(mix(colour.rgb, INK, ink), vec3(1.0), shine), colour.a * alpha);
}
