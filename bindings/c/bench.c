// Times each feature of the C library on generated maps: bench [SEED]
#define _POSIX_C_SOURCE 200809L
#include "tests/check.h"
#include <time.h>

enum { PAIRS = 500 };

static GridleapPoint starts[PAIRS], goals[PAIRS], cells[1 << 16];
static GridleapFinder *finder;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

// Runs statements on the pairs of cells `a` and `b` for a tenth of a second, after one call to warm up.
#define TIME(name, ...)                                                                                                \
    for (long calls = -1, began = 0, next = 1;; calls++) {                                                             \
        if (calls == 0) began = (long)now();                                                                           \
        if (calls == next && (next += 1 + calls / 8, now() - began > 1e5)) {                                           \
            printf("%-28s%12.2f\n", name, (now() - began) / calls);                                                    \
            break;                                                                                                     \
        }                                                                                                              \
        GridleapPoint a = starts[(calls + 1) % PAIRS], b = goals[(calls + 1) % PAIRS];                                 \
        (void)a, (void)b;                                                                                              \
        __VA_ARGS__;                                                                                                   \
    }

static void find(const GridleapMap *map, GridleapPoint a, GridleapPoint b, const GridleapOptions *options) {
    GridleapOutcome outcome;
    size_t count;
    OK(gridleap_find(finder, map, a, &b, 1, options, &outcome));
    if (outcome.path) OK(gridleap_path_cells(outcome.path, cells, 1 << 16, &count));
    gridleap_outcome_clear(&outcome);
}

static double own_cell(void *costs, GridleapPoint at) { return ((double *)costs)[at.y * 512 + at.x]; }

static double allow(void *user, GridleapPoint from, GridleapPoint to) { return (void)user, (void)from, (void)to, 0; }

// Open ground with buildings on it, and pairs of its open cells.
static GridleapMap *town(uint64_t *dice, int32_t side, double *costs) {
    GridleapMap *map;
    GridleapMapInfo info;
    OK(gridleap_map_new(side, side, 0, &map));
    while (!gridleap_map_info(map, &info) && info.walls < (size_t)(side * side / 5)) {
        int32_t width = roll(dice, 2 + side / 20), height = roll(dice, 2 + side / 20);
        GridleapPoint corner = AT(roll(dice, side - width), roll(dice, side - height));
        OK(gridleap_map_fill(map, corner, AT(corner.x + width, corner.y + height), GRIDLEAP_WALL));
    }
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) OK(gridleap_map_get(map, AT(x, y), &costs[y * 512 + x]));
    for (int i = 0; i < 2 * PAIRS; i++) {
        GridleapPoint *end = i < PAIRS ? &starts[i] : &goals[i - PAIRS];
        do *end = AT(roll(dice, side), roll(dice, side));
        while (own_cell(costs, *end) == GRIDLEAP_WALL);
    }
    return map;
}

static void bench(uint64_t *dice, int32_t side) {
    static double costs[512 * 512], distances[512 * 512];
    static GridleapOutcome outcomes[100];
    GridleapMap *map = town(dice, side, costs), *other;
    GridleapOptions options, plain = gridleap_default_options();
    GridleapField *field;
    GridleapReached reached;
    size_t count;
    bool yes;
    printf("\n%dx%d, microseconds a call\n", side, side);
    TIME("find, start is goal", find(map, a, a, NULL))
    TIME("find", find(map, a, b, NULL))
    TIME("find, A*", options = plain, options.algorithm = "astar", find(map, a, b, &options))
    TIME("find, Theta*", options = plain, options.algorithm = "theta", find(map, a, b, &options))
    TIME("find, smooth", options = plain, options.smooth = true, find(map, a, b, &options))
    TIME("find, size 2, nearest", options = plain, options.unit_size = 2, options.nearest = true,
         find(map, a, b, &options))
    TIME("find, step rule", options = plain, options.callbacks.step_rule = allow, find(map, a, b, &options))
    TIME("slices of 100", OK(gridleap_start(finder, map, a, &b, 1, NULL));
         do OK(gridleap_advance(finder, map, 100, outcomes)); while (!outcomes->status);
         gridleap_outcome_clear(outcomes))
    TIME("find_many, 100 queries", OK(gridleap_find_many(finder, map, starts, goals, 100, NULL, 0, outcomes));
         for (int i = 0; i < 100; i++) gridleap_outcome_clear(&outcomes[i]))
    TIME("range of 8", OK(gridleap_range_new(finder, map, a, 8, NULL, &field)); gridleap_field_free(field))
    TIME("field and its costs", OK(gridleap_field_new(finder, map, &a, 1, NULL, &field));
         OK(gridleap_field_costs(field, map, distances, 512 * 512, &count)); gridleap_field_free(field))
    OK(gridleap_field_new(finder, map, goals, 1, NULL, &field));
    TIME("field_get", OK(gridleap_field_get(field, map, a, &reached)))
    gridleap_field_free(field);
    TIME("is_connected", OK(gridleap_is_connected(finder, map, a, b, 1, NULL, &yes)))
    TIME("line_of_sight", OK(gridleap_line_of_sight(map, a, b, 1, &yes)))
    TIME("two edits", OK(gridleap_map_set(map, a, GRIDLEAP_WALL)); OK(gridleap_map_set(map, a, GRIDLEAP_FLOOR)))

    double cost;
    TIME("prepare", OK(gridleap_map_prepare(map, NULL)))
    TIME("find, prepared", find(map, a, b, NULL))
    TIME("distance, prepared", OK(gridleap_distance(finder, map, a, &b, 1, NULL, &cost)))

    GridleapWorldSettings world = {
        .cell = own_cell, .user = costs, .bounded = true, .corners = {AT(0, 0), AT(side - 1, side - 1)}};
    OK(gridleap_world_new(&world, &other));
    TIME("find, in a world", find(other, a, b, NULL))
    gridleap_map_free(other);
    const char *moves[] = {"4", "hex-odd-r", "knight", "8"},
               *names[] = {"find, 4-way", "find, hexes", "find, knight", "find, terrain"};
    for (int i = 0; i < 4; i++) {
        OK(gridleap_map_set_movement(map, &(GridleapMovement){.moves = moves[i]}));
        for (int32_t cell = 0; i == 3 && cell < side * side; cell++) {
            GridleapPoint at = AT(cell % side, cell / side);
            OK(gridleap_map_set(map, at, own_cell(costs, at) * (1 + roll(dice, 9))));
        }
        TIME(names[i], find(map, a, b, NULL))
    }
    gridleap_map_free(map);
}

int main(int count, char **arguments) {
    uint64_t dice = count > 1 ? strtoull(arguments[1], NULL, 10) : (uint64_t)time(NULL);
    finder = gridleap_finder_new();
    bench(&dice, 30);
    bench(&dice, 512);
    gridleap_finder_free(finder);
    return 0;
}
