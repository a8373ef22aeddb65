// Fields, paused searches and paths on a map that is edited.
#include "check.h"

static GridleapFinder *finder;

static double cost_at(GridleapField *field, GridleapMap *map, GridleapPoint cell) {
    GridleapReached reached;
    OK(gridleap_field_get(field, map, cell, &reached));
    return reached.cost;
}

static void goals_have_values_and_come_and_go(void) {
    GridleapMap *map;
    GridleapField *field;
    GridleapNamedOptions *named = gridleap_named_new();
    GridleapOptions options = gridleap_default_options();
    GridleapPoint goals[] = {{0, 0, 0}, {9, 0, 0}};
    bool current;
    int frames = 0;
    options.named = named;
    OK(gridleap_map_new(10, 1, 0, &map));
    OK(gridleap_named_numbers(named, "values", (double[]){-1, -8}, 2));
    OK(gridleap_named_flag(named, "deferred", true));
    FAILS(INVALID, "1 goals but 2 values", gridleap_field_new(finder, map, goals, 1, &options, &field));
    OK(gridleap_field_new(finder, map, goals, 2, &options, &field));
    for (current = false; !current; frames++) OK(gridleap_field_advance(field, map, 1, &current));
    CHECK(frames > 2 && cost_at(field, map, AT(2, 0)) == -1);
    OK(gridleap_field_remove_goal(field, map, AT(9, 0)));
    CHECK(cost_at(field, map, AT(2, 0)) == 1);
    OK(gridleap_field_add_goal(field, map, AT(4, 0), -5));
    CHECK(!gridleap_field_is_current(field, map, &current) && !current && cost_at(field, map, AT(2, 0)) == -3);
    OK(gridleap_map_set_open(map, AT(3, 0), false));
    CHECK(cost_at(field, map, AT(2, 0)) == 1);
    gridleap_field_free(field), gridleap_named_free(named), gridleap_map_free(map);
}

static void a_search_recovers_and_its_path_is_checked(void) {
    GridleapMap *map;
    GridleapOptions options = gridleap_default_options();
    GridleapOutcome outcome;
    uint32_t restarts;
    bool open;
    options.algorithm = "dijkstra";
    OK(gridleap_map_new(30, 2, 0, &map));
    options.unit_size = 2;
    OK(gridleap_map_warm_up_for(map, &options));
    options.unit_size = 1;
    OK(gridleap_start(finder, map, AT(0, 0), &AT(29, 0), 1, &options));
    CHECK(!gridleap_advance(finder, map, 5, &outcome) && outcome.status == GRIDLEAP_STATUS_UNFINISHED);
    OK(gridleap_map_set_open(map, AT(1, 0), false));
    while (outcome.status == GRIDLEAP_STATUS_UNFINISHED) OK(gridleap_advance(finder, map, 5, &outcome));
    CHECK(outcome.cost > 30);
    CHECK(!gridleap_finder_restarts(finder, &restarts) && restarts == 1);
    CHECK(!gridleap_path_is_open(outcome.path, 0, map, NULL, &open) && open);
    OK(gridleap_map_set_open(map, AT(1, 1), false));
    CHECK(!gridleap_path_is_open(outcome.path, 0, map, NULL, &open) && !open);
    CHECK(!gridleap_path_is_open(outcome.path, 5, map, NULL, &open) && open);
    gridleap_outcome_clear(&outcome), gridleap_map_free(map);
}

int main(void) {
    finder = gridleap_finder_new();
    goals_have_values_and_come_and_go();
    a_search_recovers_and_its_path_is_checked();
    gridleap_finder_free(finder);
    return 0;
}
