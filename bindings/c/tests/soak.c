// A million mixed edits and queries leave memory flat.
#include "check.h"
#include <malloc.h>

enum { SIDE = 12 };

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(void) {
    GridleapFinder *finder = gridleap_finder_new();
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
    return 0;
}
