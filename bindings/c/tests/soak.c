// Long games of mixed edits and queries leave memory flat.
#include "check.h"
#include <malloc.h>

enum { SIDE = 12, UNITS = 6 };

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void a_million_edits_and_queries(GridleapFinder *finder) {
    GridleapMap *map;
    OK(gridleap_map_new(SIDE, SIDE, 0, &map));
    GridleapOptions watched = gridleap_default_options();
    watched.observe = watched.smooth = watched.nearest = true;
    uint64_t dice = 5;
    size_t warm = 0, found = 0;
    for (int turn = 0; turn < 1000000; turn++) {
        GridleapPoint a = AT(roll(&dice, SIDE), roll(&dice, SIDE)), b = AT(roll(&dice, SIDE), roll(&dice, SIDE));
        GridleapOutcome outcome = {0};
        GridleapField *field = NULL;
        switch (roll(&dice, 300)) {
        case 0: OK(gridleap_range_new(finder, map, a, 3, NULL, &field)); break;
        case 1: OK(gridleap_field_new(finder, map, &a, 1, NULL, &field)); break;
        case 2: OK(gridleap_find_many(finder, map, &a, &b, 1, NULL, 0, &outcome)); break;
        case 3: FAILS(OUT_OF_BOUNDS, "", gridleap_map_set(map, AT(SIDE, 0), 1)); break;
        case 4:
            OK(gridleap_start(finder, map, a, &b, 1, &watched));
            OK(gridleap_advance(finder, map, 3, &outcome));
            break;
        case 5:
            if (same(a, b)) break;
            OK(gridleap_map_set(map, a, 1 + roll(&dice, 1000) / 1000.0));
            OK(gridleap_map_set_portal(map, a, b, 2));
            OK(gridleap_find(finder, map, b, &a, 1, NULL, &outcome));
            OK(gridleap_map_set_portal(map, a, b, GRIDLEAP_WALL));
            OK(gridleap_map_set(map, a, GRIDLEAP_FLOOR));
            break;
        case 6:
            OK(turn % 10 ? GRIDLEAP_ERROR_NONE : gridleap_map_prepare(map, &(GridleapIndexOptions){.threads = 2}));
            break;
        default:
            OK(turn % 2 ? gridleap_map_set(map, a, roll(&dice, 7) ? GRIDLEAP_FLOOR : GRIDLEAP_WALL)
                        : gridleap_find(finder, map, a, &b, 1, NULL, &outcome));
        }
        found += outcome.status == GRIDLEAP_STATUS_FOUND;
        gridleap_outcome_clear(&outcome);
        gridleap_field_free(field);
        if (turn == 100000) warm = heap_bytes();
    }
    printf("soak: %zu paths; the heap went from %zu to %zu bytes\n", found, warm, heap_bytes());
    // Reused buffers are still growing towards their largest sizes. A byte lost each turn would be 900,000.
    CHECK(found > 200000 && heap_bytes() < warm + 250000);
}

// Profiles, a field, a set and a crowd live through the whole game.
static void what_outlives_edits(GridleapFinder *finder) {
    GridleapMap *map, *cat, *hero;
    GridleapField *field;
    GridleapCrowd *crowd;
    GridleapCellSet *items = gridleap_cell_set_new();
    GridleapKindCost costs[] = {{1, GRIDLEAP_WALL}, {2, 3}};
    GridleapWalker walker = gridleap_default_walker();
    GridleapMovement walking = {.walker = &walker};
    GridleapOptions fetch = gridleap_default_options(), slow = fetch;
    fetch.goal_set = items, slow.algorithm = "dijkstra";
    OK(gridleap_map_new(SIDE, SIDE, 0, &map));
    OK(gridleap_profile_new(map, &(GridleapProfileSettings){.costs = costs, .cost_count = 2}, &cat));
    OK(gridleap_profile_new(map, &(GridleapProfileSettings){.movement = &walking}, &hero));
    OK(gridleap_field_new(finder, cat, &AT(0, 0), 1, NULL, &field));
    OK(gridleap_crowd_new(cat, &crowd));
    uint32_t units[UNITS], unit;
    for (int i = 0; i < UNITS; i++) OK(gridleap_crowd_add(crowd, cat, AT(i, 0), &units[i]));
    uint64_t dice = 6;
    size_t warm = 0, found = 0, moving;
    for (int turn = 0; turn < 100000; turn++) {
        GridleapPoint a = AT(roll(&dice, SIDE), roll(&dice, SIDE)), b = AT(roll(&dice, SIDE), roll(&dice, SIDE));
        GridleapOutcome outcome = {0};
        switch (roll(&dice, 9)) {
        case 0: OK(gridleap_map_set_kind(map, a, roll(&dice, 4) ? 0 : 1 + roll(&dice, 2))); break;
        case 1: OK(gridleap_map_set_open(map, a, roll(&dice, 10))); break;
        case 2: OK(gridleap_find(finder, hero, a, &b, 1, NULL, &outcome)); break;
        case 3: OK(gridleap_crowd_step(crowd, cat, &moving)); break;
        case 4: OK(turn % 50 ? GRIDLEAP_ERROR_NONE : gridleap_map_prepare(cat, NULL)); break;
        case 5:
            OK(gridleap_cell_set_add(items, &a, 1));
            OK(gridleap_cell_set_remove(items, &b, 1));
            OK(gridleap_find(finder, cat, b, NULL, 0, &fetch, &outcome));
            break;
        case 6:
            OK(gridleap_field_add_goal(field, cat, a, -2));
            OK(gridleap_field_get(field, cat, b, &(GridleapReached){0}));
            OK(gridleap_field_remove_goal(field, cat, a));
            break;
        case 7:
            OK(gridleap_start(finder, cat, a, &b, 1, &slow));
            OK(gridleap_advance(finder, cat, 3, &outcome));
            OK(gridleap_map_set_open(map, b, true));
            while (outcome.status == GRIDLEAP_STATUS_UNFINISHED) OK(gridleap_advance(finder, cat, 50, &outcome));
            if (outcome.path) OK(gridleap_path_is_open(outcome.path, 0, cat, NULL, &(bool){false}));
            break;
        default:
            if (gridleap_crowd_add(crowd, cat, a, &unit) != GRIDLEAP_ERROR_NONE) break;
            OK(gridleap_crowd_remove(crowd, units[turn % UNITS]));
            units[turn % UNITS] = unit;
            OK(gridleap_crowd_send(crowd, units + turn % 4, 3, &b, 1));
        }
        found += outcome.status == GRIDLEAP_STATUS_FOUND;
        gridleap_outcome_clear(&outcome);
        if (turn == 20000) warm = heap_bytes();
    }
    printf("soak with profiles: %zu paths; the heap went from %zu to %zu bytes\n", found, warm, heap_bytes());
    // Each sort of turn comes 9,000 times, and no allocation takes less than 32 bytes.
    CHECK(found > 10000 && heap_bytes() < warm + 250000);
}

int main(void) {
    GridleapFinder *finder = gridleap_finder_new();
    a_million_edits_and_queries(finder);
    what_outlives_edits(finder);
    return 0;
}
