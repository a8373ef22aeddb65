// Runs the table of cases that every binding runs, as cases.py writes it.
#include "check.h"

// What one step of a script gave.
typedef struct {
    GridleapMap *map, *owner;
    GridleapField *field;
    GridleapPath *path;
    GridleapOutcome outcomes[4];
    GridleapReached reached;
    int32_t words[99];
    size_t count;
    double number;
    bool yes;
} Slot;

typedef struct {
    int dimensions;
    double floor;
    Slot slots[32];
    size_t slot_count;
    GridleapNamedOptions *named;
    GridleapFinder *finder;
    GridleapMap *map;
    GridleapOptions options;
    GridleapPoint walls[8][2];
    size_t wall_count;
    GridleapOutcome outcome;
    double cost;
    GridleapPoint end;
    size_t points, reached;
    int64_t hash;
} Run;

static Run *begin(const char *name, int dimensions) {
    Run *run = calloc(1, sizeof *run);
    *run = (Run){.dimensions = dimensions, .finder = gridleap_finder_new(), .options = gridleap_default_options()};
    puts(name);
    return run;
}

static void finish(Run *run) {
    for (Slot *slot = run->slots; slot < run->slots + run->slot_count; slot++) {
        if (slot->map != run->map) gridleap_map_free(slot->map);
        gridleap_field_free(slot->field);
        gridleap_path_free(slot->path);
        for (int i = 0; i < 4; i++) gridleap_outcome_clear(&slot->outcomes[i]);
    }
    gridleap_named_free(run->named);
    gridleap_outcome_clear(&run->outcome);
    gridleap_map_free(run->map);
    gridleap_finder_free(run->finder);
    free(run);
}

static GridleapError draw(int32_t width, int32_t height, int32_t depth, const char *cells, GridleapMap **map) {
    size_t count = strlen(cells);
    double costs[count];
    for (size_t i = 0; i < count; i++)
        costs[i] = cells[i] == '#' ? GRIDLEAP_WALL : cells[i] == '.' ? 1 : cells[i] - '0';
    OK(gridleap_map_new(width, height, depth, map));
    GridleapPoint last = {width - 1, height - 1, depth ? depth - 1 : 0};
    return gridleap_map_paint(*map, AT(0, 0), last, NULL, costs, count);
}

static GridleapError add_wall(Run *run, GridleapPoint first, GridleapPoint last) {
    CHECK(run->wall_count < 8);
    run->walls[run->wall_count][0] = first;
    run->walls[run->wall_count++][1] = last;
    return GRIDLEAP_ERROR_NONE;
}

static double read_cell(void *user, GridleapPoint at) {
    const Run *run = user;
    for (size_t i = 0; i < run->wall_count; i++) {
        GridleapPoint a = run->walls[i][0], b = run->walls[i][1];
        if (a.x <= at.x && at.x <= b.x && a.y <= at.y && at.y <= b.y && a.z <= at.z && at.z <= b.z)
            return GRIDLEAP_WALL;
    }
    return run->floor;
}

static GridleapError describe(Run *run) {
    if (!run->outcome.path) return GRIDLEAP_ERROR_NONE;
    GridleapPathInfo info;
    OK(gridleap_path_info(run->outcome.path, &info));
    GridleapPosition positions[info.cells];
    GridleapPoint cells[info.cells];
    size_t count;
    OK(gridleap_path_cells(run->outcome.path, cells, info.cells, &count));
    OK(gridleap_path_positions(run->outcome.path, positions, info.cells, &run->points));
    run->cost = info.cost;
    run->end = cells[count - 1];
    for (size_t i = 0; i < run->points; i++) {
        double along[] = {positions[i].x, positions[i].y, positions[i].z};
        for (int axis = 0; axis < run->dimensions; axis++)
            run->hash = (run->hash * 131 + (int64_t)floor(along[axis] * 100 + 0.5) + 100000) % 1000000007;
    }
    return GRIDLEAP_ERROR_NONE;
}

static bool ask_path(Run *run, GridleapPoint start, const GridleapPoint *goals, size_t count) {
    return gridleap_find(run->finder, run->map, start, goals, count, &run->options, &run->outcome) || describe(run);
}

static bool follow(Run *run, GridleapField *field, GridleapPoint cell) {
    FAILS(SHORT_BUFFER, "", gridleap_field_cells(field, run->map, NULL, 0, &run->reached));
    OK(gridleap_field_path(field, run->map, cell, &run->outcome.path));
    gridleap_field_free(field);
    run->outcome.status = GRIDLEAP_STATUS_FOUND;
    return describe(run);
}

static bool ask_range(Run *run, GridleapPoint start, const GridleapPoint *goals, size_t count) {
    GridleapField *field;
    double budget = run->options.max_cost;
    run->options.max_cost = INFINITY;
    CHECK(count == 1);
    return gridleap_range_new(run->finder, run->map, start, budget, &run->options, &field) ||
           follow(run, field, *goals);
}

static bool ask_field(Run *run, GridleapPoint start, const GridleapPoint *goals, size_t count) {
    GridleapField *field;
    return gridleap_field_new(run->finder, run->map, goals, count, &run->options, &field) || follow(run, field, start);
}

static Slot *new_slot(Run *run) {
    CHECK(run->slot_count < 32);
    run->slots[run->slot_count].owner = run->map;
    return &run->slots[run->slot_count++];
}

static void reset_options(Run *run) {
    gridleap_named_free(run->named);
    run->options.named = run->named = gridleap_named_new();
}

static void keep_path(Slot *slot) {
    if (slot->outcomes->path) slot->path = slot->outcomes->path, slot->outcomes->path = NULL;
}

static GridleapError read_cost(const Slot *on, GridleapPoint cell, Slot *result) {
    return on->field ? gridleap_field_get(on->field, on->owner, cell, &result->reached)
                     : gridleap_map_get(on->map, cell, &result->reached.cost);
}

static bool reversed(Slot *on, Slot *result) {
    return gridleap_path_to_words(on->path, on->words, 99, &on->count) ||
           gridleap_path_from_words(on->words, on->count, &result->path) || gridleap_path_reverse(result->path);
}

static bool near(double found, double expected) { return found == expected || fabs(found - expected) < 1e-5; }

static double cost_of(const GridleapPath *path) {
    GridleapPathInfo info;
    OK(gridleap_path_info(path, &info));
    return info.cost;
}

static bool passes(const GridleapPath *path, const GridleapPoint *expected, size_t length) {
    GridleapPoint cells[length];
    size_t count;
    OK(gridleap_path_cells(path, cells, length, &count));
    return count == length && !memcmp(cells, expected, sizeof cells);
}

int main(void) {
#include "cases.inc"
    return 0;
}
