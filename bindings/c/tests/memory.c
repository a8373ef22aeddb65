// Running out of memory is an error, and the map works afterwards. Run it under `ulimit -v 500000`.
#include "check.h"

int main(void) {
    GridleapMap *map, *copies[100];
    GridleapFinder *finder = gridleap_finder_new();
    GridleapField *field;
    GridleapOutcome outcome;
    OK(gridleap_map_new(8192, 8192, 0, &map));
    FAILS(TOO_LARGE, "memory", gridleap_field_new(finder, map, &AT(0, 0), 1, NULL, &field));

    int count = 0;
    GridleapError error;
    while (!(error = gridleap_map_copy(map, &copies[count]))) CHECK(++count < 100);
    FAILS(TOO_LARGE, "memory", error);
    FAILS(TOO_LARGE, "memory", gridleap_map_fill(map, AT(9, 9), AT(8000, 8000), 2));
    while (count > 0) gridleap_map_free(copies[--count]);

    OK(gridleap_map_set(map, AT(1, 0), GRIDLEAP_WALL));
    CHECK(!gridleap_find(finder, map, AT(0, 0), &AT(2, 0), 1, NULL, &outcome) && outcome.cost == 4);
    gridleap_outcome_clear(&outcome);
    gridleap_map_free(map);

    OK(gridleap_map_new(1, 1, 1 << 24, &map));
    CHECK(!gridleap_find(finder, map, AT(0, 0), &(GridleapPoint){0, 0, 9}, 1, NULL, &outcome) && outcome.cost == 9);
    gridleap_outcome_clear(&outcome);
    gridleap_map_free(map);
    gridleap_finder_free(finder);
    return 0;
}
