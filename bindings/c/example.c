// A guard's route, a movement range and a search spread over frames. It compiles as C and as C++.
#include <gridleap.h>
#include <stdio.h>
#include <stdlib.h>

static void check(GridleapError error) {
    if (!error) return;
    fprintf(stderr, "gridleap: %s\n", gridleap_message());
    exit(1);
}

static void print_path(const GridleapPath *path) {
    GridleapPathInfo info;
    size_t count;
    check(gridleap_path_info(path, &info));
    GridleapPoint *cells = (GridleapPoint *)malloc(info.cells * sizeof *cells);
    check(gridleap_path_cells(path, cells, info.cells, &count));
    for (size_t i = 0; i < count; i++) printf("%d,%d ", cells[i].x, cells[i].y);
    printf("costs %.2f\n", info.cost);
    free(cells);
}

static double shun_the_top_row(void *danger, GridleapPoint from, GridleapPoint to) {
    (void)from;
    return to.y == 0 ? *(const double *)danger : 0;
}

int main(void) {
    const uint8_t floor[3][5] = {
        {1, 1, 1, 1, 1},
        {1, 0, 0, 0, 1},
        {1, 1, 1, 1, 1},
    };
    GridleapPoint first = {0, 0, 0}, last = {4, 2, 0}, mud = {2, 2, 0}, start = {0, 1, 0}, goal = {4, 1, 0};
    GridleapMap *map;
    check(gridleap_map_new(5, 3, 0, &map));
    check(gridleap_map_paint(map, first, last, floor[0], NULL, sizeof floor));
    check(gridleap_map_set(map, mud, 3));

    GridleapFinder *finder = gridleap_finder_new();
    GridleapOutcome outcome;
    check(gridleap_find(finder, map, start, &goal, 1, NULL, &outcome));
    if (outcome.status == GRIDLEAP_STATUS_FOUND) print_path(outcome.path);
    gridleap_outcome_clear(&outcome);

    GridleapField *range;
    GridleapReached reached[15];
    size_t count;
    check(gridleap_range_new(finder, map, start, 3, NULL, &range));
    check(gridleap_field_cells(range, map, reached, 15, &count));
    printf("%zu cells are in range\n", count);
    gridleap_field_free(range);

    double danger = 10;
    GridleapOptions options = gridleap_default_options();
    options.callbacks.step_rule = shun_the_top_row;
    options.callbacks.user = &danger;
    check(gridleap_start(finder, map, start, &goal, 1, &options));
    do check(gridleap_advance(finder, map, 2, &outcome)); // One frame's share.
    while (outcome.status == GRIDLEAP_STATUS_UNFINISHED);
    if (outcome.status == GRIDLEAP_STATUS_FOUND) print_path(outcome.path);
    gridleap_outcome_clear(&outcome);

    gridleap_finder_free(finder);
    gridleap_map_free(map);
    return 0;
}
