// Times each feature of the C library on generated maps: bench [SEED]
// The first row of each group is its baseline, and each time is also given as a multiple of that.
#define _POSIX_C_SOURCE 200809L
#include "tests/check.h"
#include <time.h>

enum { PAIRS = 500 };

static GridleapPoint starts[PAIRS], goals[PAIRS], cells[1 << 18];
static GridleapFinder *finder;
static double costs[512 * 512], numbers[512 * 512], baseline;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void report(const char *name, double microseconds) {
    if (baseline == 0) putchar('\n'), baseline = microseconds;
    printf("%-28s%12.2f%10.3fx\n", name, microseconds, microseconds / baseline);
}

// Runs statements on the pairs of cells `a` and `b` for a tenth of a second, after one call to warm up.
#define TIME(name, ...)                                                                                                \
    for (long calls = -1, began = 0, next = 1;; calls++) {                                                             \
        if (calls == 0) began = (long)now();                                                                           \
        if (calls == next && (next += 1 + calls / 8, now() - began > 1e5)) {                                           \
            report(name, (now() - began) / calls);                                                                     \
            break;                                                                                                     \
        }                                                                                                              \
        GridleapPoint a = starts[(calls + 1) % PAIRS], b = goals[(calls + 1) % PAIRS];                                 \
        (void)a, (void)b;                                                                                              \
        __VA_ARGS__;                                                                                                   \
    }

// Times searches with one option set.
#define TIME_WITH(setting)                                                                                             \
    TIME(#setting, GridleapOptions options = gridleap_default_options(); options.setting; find(map, a, b, &options))

// The same for an option that is set by name.
#define TIME_NAMED(setter, name, value)                                                                                \
    {                                                                                                                  \
        GridleapNamedOptions *named = gridleap_named_new();                                                            \
        GridleapOptions options = gridleap_default_options();                                                          \
        options.named = named;                                                                                         \
        OK(setter(named, name, value));                                                                                \
        TIME(name, find(map, a, b, &options))                                                                          \
        gridleap_named_free(named);                                                                                    \
    }

static void find(const GridleapMap *map, GridleapPoint a, GridleapPoint b, const GridleapOptions *options) {
    GridleapOutcome outcome;
    size_t count;
    OK(gridleap_find(finder, map, a, &b, 1, options, &outcome));
    if (outcome.path) OK(gridleap_path_cells(outcome.path, cells, 1 << 18, &count));
    gridleap_outcome_clear(&outcome);
}

static double own_cell(void *side, GridleapPoint at) { return costs[at.y * *(int32_t *)side + at.x]; }

static double allow(void *user, GridleapPoint from, GridleapPoint to) { return (void)user, (void)from, (void)to, 0; }

static double straight(void *user, GridleapPoint a, GridleapPoint b) { return (void)user, hypot(a.x - b.x, a.y - b.y); }

// Open ground with buildings on it, and pairs of its open cells.
static GridleapMap *town(uint64_t *dice, int32_t side) {
    GridleapMap *map;
    GridleapMapInfo info;
    OK(gridleap_map_new(side, side, 0, &map));
    while (!gridleap_map_info(map, &info) && info.walls < (size_t)(side * side / 5)) {
        int32_t width = roll(dice, 2 + side / 20), height = roll(dice, 2 + side / 20);
        GridleapPoint corner = AT(roll(dice, side - width), roll(dice, side - height));
        OK(gridleap_map_fill(map, corner, AT(corner.x + width, corner.y + height), GRIDLEAP_WALL));
    }
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) OK(gridleap_map_get(map, AT(x, y), &costs[y * side + x]));
    for (int i = 0; i < 2 * PAIRS; i++) {
        GridleapPoint *end = i < PAIRS ? &starts[i] : &goals[i - PAIRS];
        do *end = AT(roll(dice, side), roll(dice, side));
        while (own_cell(&side, *end) == GRIDLEAP_WALL);
    }
    return map;
}

static void time_options(const GridleapMap *map) {
    GridleapOptions textbook = gridleap_default_options(), observed = textbook;
    GridleapOutcome outcome;
    textbook.algorithm = "astar", textbook.exhaustive = observed.observe = true;
    baseline = 0;
    TIME("textbook A*", find(map, a, b, &textbook))
    TIME("find", find(map, a, b, NULL))
    TIME_WITH(algorithm = "astar")
    TIME_WITH(algorithm = "dijkstra")
    TIME_WITH(algorithm = "bfs")
    TIME_WITH(algorithm = "dfs")
    TIME_WITH(algorithm = "jps")
    TIME_WITH(algorithm = "theta")
    TIME_WITH(heuristic = "manhattan")
    TIME_WITH(nearest = true)
    TIME_WITH(within = 5)
    TIME_WITH(unit_size = 2)
    TIME_WITH(smooth = true)
    TIME_WITH(max_cost = 100)
    TIME_WITH(max_steps = 100)
    TIME_WITH(max_expansions = 100)
    TIME_WITH(callbacks.step_rule = allow)
    TIME_WITH(callbacks.estimate = straight)
    TIME_NAMED(gridleap_named_number, "turn_cost", 1)
    TIME_NAMED(gridleap_named_flag, "fewest_turns", true)
    TIME_NAMED(gridleap_named_number, "points_per_round", 6)
    GridleapCellSet *twenty_cells = gridleap_cell_set_new();
    OK(gridleap_cell_set_add(twenty_cells, starts, 20));
    TIME_WITH(avoid = twenty_cells)
    gridleap_cell_set_free(twenty_cells);
    TIME("observed", find(map, a, b, &observed))
    TIME("two goals", OK(gridleap_find(finder, map, a, (GridleapPoint[]){b, AT(b.y, b.x)}, 2, NULL, &outcome));
         gridleap_outcome_clear(&outcome))
    TIME("slices of 100", OK(gridleap_start(finder, map, a, &b, 1, NULL));
         do OK(gridleap_advance(finder, map, 100, &outcome)); while (!outcome.status); gridleap_outcome_clear(&outcome))
}

// Times searches on `other`, a copy of the map that the statements change.
#define TIME_ON(name, ...)                                                                                             \
    OK(gridleap_map_copy(map, &other));                                                                                \
    __VA_ARGS__;                                                                                                       \
    TIME(name, find(other, a, b, NULL))                                                                                \
    gridleap_map_free(other);
#define TIME_MOVING(...) TIME_ON(#__VA_ARGS__, OK(gridleap_map_set_movement(other, &(GridleapMovement){__VA_ARGS__})))

// Its baseline is that of time_options.
static void time_rules(const GridleapMap *map, uint64_t *dice, int32_t side) {
    GridleapMap *other;
    GridleapPoint last = AT(side - 1, side - 1);
    GridleapOffset steps[] = {{.to = {1, 0, 0}}, {.to = {-1, 0, 0}}, {.to = {0, 1, 0}}, {.to = {0, -1, 0}}};
    size_t area = (size_t)(side * side);
    double cost;
    for (size_t i = 0; i < area; i++) numbers[i] = costs[i] * (1 + roll(dice, 9));
    TIME_MOVING(.moves = "4")
    TIME_MOVING(.moves = "hex-odd-r")
    TIME_MOVING(.moves = "knight")
    TIME_MOVING(.corners = "cut")
    TIME_MOVING(.corners = "tunnel")
    TIME_MOVING(.step_size = 0.5)
    TIME_ON("step costs", OK(gridleap_map_set_movement(other, &(GridleapMovement){.straight_cost = 10, .diagonal_cost = 14})))
    TIME_ON("offsets", OK(gridleap_map_set_movement(other, &(GridleapMovement){.offsets = steps, .offset_count = 4})))
    TIME_ON("wrap", OK(gridleap_map_set_wrap(other, "xy")))
    TIME_ON("a portal", OK(gridleap_map_set_portal(other, AT(1, 1), last, 1)))
    TIME_ON("a thin wall", OK(gridleap_map_set_edge(other, AT(1, 1), AT(2, 1), "wall")))
    TIME_ON("terrain", OK(gridleap_map_paint(other, AT(0, 0), last, NULL, numbers, area)))
    TIME_ON("prepared terrain", OK(gridleap_map_paint(other, AT(0, 0), last, NULL, numbers, area));
            OK(gridleap_map_prepare(other, NULL)))
    TIME_ON("prepared", OK(gridleap_map_prepare(other, NULL));
            TIME("distance, prepared", OK(gridleap_distance(finder, other, a, &b, 1, NULL, &cost))))

    GridleapMap *profile;
    GridleapProfileSettings wader = {.costs = (GridleapKindCost[]){{1, 2}, {2, 5}}, .cost_count = 2};
    OK(gridleap_map_copy(map, &other));
    for (int32_t i = 0; i < side * side; i++) OK(gridleap_map_set_kind(other, AT(i % side, i / side), roll(dice, 9)));
    OK(gridleap_profile_new(other, &wader, &profile));
    TIME("a profile with costs", find(profile, a, b, NULL))
    gridleap_map_free(profile);
    gridleap_map_free(other);

    OK(gridleap_map_new(side, side, 3, &other));
    for (int32_t z = 0; z < 3; z++)
        OK(gridleap_map_paint(other, (GridleapPoint){0, 0, z}, (GridleapPoint){last.x, last.y, z}, NULL, costs, area));
    TIME("voxels", b.z = 2; find(other, a, b, NULL))
    gridleap_map_free(other);
    GridleapWorldSettings world = {.cell = own_cell, .user = &side, .bounded = true, .corners = {AT(0, 0), last}};
    OK(gridleap_world_new(&world, &other));
    TIME("in a world", find(other, a, b, NULL))
    gridleap_map_free(other);
}

static void time_floods(GridleapMap *map) {
    static GridleapOutcome outcomes[100];
    GridleapField *field;
    GridleapMap *copy;
    size_t count;
    baseline = 0;
    TIME_WITH(algorithm = "dijkstra")
    TIME("range of 8", OK(gridleap_range_new(finder, map, a, 8, NULL, &field)); gridleap_field_free(field))
    TIME("field and its costs", OK(gridleap_field_new(finder, map, &a, 1, NULL, &field));
         OK(gridleap_field_costs(field, map, numbers, 512 * 512, &count)); gridleap_field_free(field))
    GridleapReached reached;
    OK(gridleap_field_new(finder, map, goals, 1, NULL, &field));
    TIME("two edits and repairs", for (int open = 0; open < 2; open++) {
        OK(gridleap_map_set_open(map, a, open));
        OK(gridleap_field_get(field, map, b, &reached));
    })
    gridleap_field_free(field);
    TIME("find_many, 100 queries", OK(gridleap_find_many(finder, map, starts, goals, 100, NULL, 0, outcomes));
         for (int i = 0; i < 100; i++) gridleap_outcome_clear(&outcomes[i]))
    TIME("prepare", OK(gridleap_map_copy(map, &copy)); OK(gridleap_map_prepare(copy, NULL)); gridleap_map_free(copy))
}

// Where a walker stands in a column of hills, on which the walls are houses.
static GridleapPoint ground(int32_t side, GridleapPoint at) {
    at.z = (int32_t)(6 + 2 * sin(at.x / 7.0) + 2 * cos(at.y / 9.0)) + (own_cell(&side, at) == GRIDLEAP_WALL ? 4 : 0);
    return at;
}

// A chunk of 16 x 16 x 16, in which kind 1 is rock.
static int32_t load_hills(void *user, GridleapPoint chunk, uint8_t *kinds, size_t count) {
    int32_t side = *(int32_t *)user;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        GridleapPoint at = AT(16 * chunk.x + i % 16, 16 * chunk.y + i / 16 % 16);
        kinds[i] = at.x >= side || at.y >= side || i / 256 < ground(side, at).z;
    }
    return 1;
}

static void time_walks(const char *name, GridleapMap *hills, int32_t side) {
    // The first searches read the chunks and work out the moves.
    for (int i = 0; i < PAIRS; i++) find(hills, ground(side, starts[i]), ground(side, goals[i]), NULL);
    TIME(name, find(hills, ground(side, a), ground(side, b), NULL))
    gridleap_map_free(hills);
}

static void time_walkers(int32_t side) {
    GridleapMap *hills;
    GridleapWalker walker = gridleap_default_walker();
    GridleapMovement walking = {.walker = &walker};
    OK(gridleap_map_new(side, side, 16, &hills));
    for (int32_t i = 0; i < side * side; i++) {
        GridleapPoint bottom = AT(i % side, i / side), top = ground(side, bottom);
        top.z--;
        OK(gridleap_map_fill(hills, bottom, top, GRIDLEAP_WALL));
    }
    OK(gridleap_map_set_movement(hills, &walking));
    baseline = 0;
    time_walks("a walker on hills", hills, side);

    GridleapKindCost rock = {1, GRIDLEAP_WALL};
    GridleapChunkSettings chunks = {.load = load_hills, .size = {16, 16, 16}, .costs = &rock, .cost_count = 1};
    GridleapWorldSettings world = {.user = &side, .voxels = true, .movement = &walking, .chunks = &chunks};
    world.bounded = true, world.corners[1] = (GridleapPoint){side - 1, side - 1, 15};
    OK(gridleap_world_new(&world, &hills));
    time_walks("the same in chunks", hills, side);
}

static void time_whole_maps(GridleapMap *map, int32_t side) {
    static char text[513 * 512];
    GridleapMap *other;
    size_t length = 0, area = (size_t)(side * side);
    for (size_t i = 0; i < area; i++) {
        text[length++] = costs[i] == GRIDLEAP_WALL ? '#' : '.';
        if ((i + 1) % (size_t)side == 0) text[length++] = '\n';
    }
    baseline = 0;
    TIME("a pass over the costs", for (size_t i = 0; i < area; i++) ((volatile double *)numbers)[i] = costs[i])
    TIME("map_paint", OK(gridleap_map_paint(map, AT(0, 0), AT(side - 1, side - 1), NULL, costs, area)))
    TIME("map_read, text", OK(gridleap_map_read(text, length, NULL, &other)); gridleap_map_free(other))
    TIME("map_copy", OK(gridleap_map_copy(map, &other)); gridleap_map_free(other))
}

static void time_small_calls(GridleapMap *map) {
    GridleapField *field;
    GridleapPath *path = NULL, *other;
    GridleapReached reached;
    double cost;
    bool yes;
    OK(gridleap_field_new(finder, map, goals, 1, NULL, &field));
    for (int i = 0; i < PAIRS && !path; i++) OK(gridleap_field_path(field, map, starts[i], &path));
    baseline = 0;
    TIME("map_get", OK(gridleap_map_get(map, a, &cost)))
    TIME("find, start is goal", find(map, a, a, NULL))
    TIME("field_get", OK(gridleap_field_get(field, map, a, &reached)))
    TIME("field_path", OK(gridleap_field_path(field, map, a, &other)); gridleap_path_free(other))
    TIME("is_connected", OK(gridleap_is_connected(finder, map, a, b, 1, NULL, &yes)))
    TIME("line_of_sight", OK(gridleap_line_of_sight(map, a, b, 1, &yes)))
    TIME("path_price", OK(gridleap_path_price(path, map, NULL, &cost)))
    TIME("path_rest", OK(gridleap_path_rest(path, 0, map, NULL, &other)); gridleap_path_free(other))
    TIME("two edits", OK(gridleap_map_set(map, a, GRIDLEAP_WALL)); OK(gridleap_map_set(map, a, GRIDLEAP_FLOOR)))
    gridleap_path_free(path);
    gridleap_field_free(field);
}

static void time_crowds(GridleapMap *map) {
    GridleapCrowd *crowd;
    GridleapPlan *plan;
    GridleapPoint from[100];
    uint32_t units[100];
    size_t count = 0, moving;
    OK(gridleap_crowd_new(map, &crowd));
    for (int i = 0; i < PAIRS && count < 100; i++) {
        if (!gridleap_crowd_add(crowd, map, starts[i], &units[count])) from[count++] = starts[i];
    }
    TIME("plan_crowd, 100 units", OK(gridleap_plan_crowd(finder, map, from, count, goals, count, NULL, &plan));
         gridleap_plan_free(plan))
    TIME("their order and a tick", OK(gridleap_crowd_send(crowd, units, count, &b, 1));
         OK(gridleap_crowd_step(crowd, map, &moving)))
    gridleap_crowd_free(crowd);
}

static void bench(uint64_t *dice, int32_t side) {
    GridleapMap *map = town(dice, side);
    printf("\n%dx%d, microseconds a call\n", side, side);
    time_options(map);
    time_rules(map, dice, side);
    time_floods(map);
    time_crowds(map);
    time_walkers(side);
    time_whole_maps(map, side);
    time_small_calls(map);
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
