// C twin of nbody.php: a small planetary system under gravity.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double mass, x, y, z, vx, vy, vz;
} Body;

typedef struct {
    Body *bodies;
    int count;
} PlanetarySystem;

static void add(PlanetarySystem *s, Body body) {
    s->bodies = realloc(s->bodies, (s->count + 1) * sizeof(Body));
    s->bodies[s->count++] = body;
}

static void step(PlanetarySystem *s, double dt) {
    for (int i = 0; i < s->count; i++) {
        Body *a = &s->bodies[i];
        for (int j = i + 1; j < s->count; j++) {
            Body *b = &s->bodies[j];
            double dx = b->x - a->x, dy = b->y - a->y, dz = b->z - a->z;
            double squared = dx * dx + dy * dy + dz * dz;
            double pull = dt / (squared * sqrt(squared));
            double on_a = pull * b->mass, on_b = pull * a->mass;
            a->vx += dx * on_a;
            a->vy += dy * on_a;
            a->vz += dz * on_a;
            b->vx -= dx * on_b;
            b->vy -= dy * on_b;
            b->vz -= dz * on_b;
        }
    }
    for (int i = 0; i < s->count; i++) {
        Body *body = &s->bodies[i];
        body->x += body->vx * dt;
        body->y += body->vy * dt;
        body->z += body->vz * dt;
    }
}

static double energy(const PlanetarySystem *s) {
    double total = 0.0;
    for (int i = 0; i < s->count; i++) {
        const Body *a = &s->bodies[i];
        total += 0.5 * a->mass * (a->vx * a->vx + a->vy * a->vy + a->vz * a->vz);
        for (int j = i + 1; j < s->count; j++) {
            const Body *b = &s->bodies[j];
            double dx = b->x - a->x, dy = b->y - a->y, dz = b->z - a->z;
            total -= a->mass * b->mass / sqrt(dx * dx + dy * dy + dz * dz);
        }
    }
    return total;
}

static double position_sum(const PlanetarySystem *s) {
    double sum = 0.0;
    for (int i = 0; i < s->count; i++) sum += s->bodies[i].x + s->bodies[i].y + s->bodies[i].z;
    return sum;
}

int main(int argc, char **argv) {
    int steps = argc > 1 ? atoi(argv[1]) : 500000;

    PlanetarySystem s = {NULL, 0};
    add(&s, (Body){.mass = 1.0});
    double radius = 1.0;
    for (int k = 1; k <= 5; k++) {
        double side = k % 2 == 0 ? 1.0 : -1.0;
        Body planet = {.mass = 0.0001 * k, .x = side * radius, .z = 0.02 * k, .vy = side / sqrt(radius)};
        s.bodies[0].vy -= planet.vy * planet.mass;
        add(&s, planet);
        radius *= 1.9;
    }

    printf("energy before %.12f\n", energy(&s));
    for (int i = 0; i < steps; i++) step(&s, 0.005);
    printf("energy after %.12f\n", energy(&s));
    printf("position sum %.6f\n", position_sum(&s));
    free(s.bodies);
    return 0;
}
