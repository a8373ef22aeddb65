// The baseline for Program.cs, which calls it so that both are timed by turns in one process.
#include <gridleap.h>

// Finds each path and copies its cells. Returns how many cells there were in all.
int64_t find_all(GridleapFinder *finder, const GridleapMap *map, const GridleapPoint *ends, int32_t queries,
                 GridleapPoint *cells, int32_t capacity) {
    int64_t total = 0;
    for (int32_t query = 0; query < queries; query++, ends += 2) {
        GridleapOutcome outcome;
        size_t count = 0;
        if (gridleap_find(finder, map, ends[0], &ends[1], 1, NULL, &outcome)) return -1;
        if (outcome.path && gridleap_path_cells(outcome.path, cells, (size_t)capacity, &count)) return -1;
        gridleap_outcome_clear(&outcome);
        total += (int64_t)count;
    }
    return total;
}
