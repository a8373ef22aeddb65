// Kinds, profiles, sets of cells, and what one query adds.
#include "check.h"

static GridleapFinder *finder;

static double distance(const GridleapMap *map, GridleapPoint start, GridleapPoint goal,
                       const GridleapOptions *options) {
    double cost;
    OK(gridleap_distance(finder, map, start, &goal, 1, options, &cost));
    return cost;
}

static GridleapMap *river(void) {
    GridleapMap *map;
    GridleapValueKind water = {"~", 1};
    OK(gridleap_map_read("..~..\n..~..", 11, &(GridleapFileOptions){.kinds = &water, .kind_count = 1}, &map));
    OK(gridleap_map_set_movement(map, &(GridleapMovement){.moves = "4"}));
    return map;
}

static void kinds_are_set_and_read(void) {
    GridleapMap *map = river();
    uint8_t kind, kinds[10];
    size_t count;
    OK(gridleap_map_fill_kind(map, AT(0, 0), AT(0, 1), 255));
    OK(gridleap_map_paint_kinds(map, AT(3, 1), AT(4, 1), (uint8_t[]){7, 8}, 2));
    OK(gridleap_map_kind(map, AT(4, 1), &kind));
    OK(gridleap_map_kinds(map, kinds, 10, &count));
    CHECK(kind == 8 && count == 10 && !memcmp(kinds, (uint8_t[]){255, 0, 1, 0, 0, 255, 0, 1, 7, 8}, 10));
    FAILS(INVALID, "from 0 to 255", gridleap_map_set_kind(map, AT(0, 0), 256));
    FAILS(INVALID, "3 were given", gridleap_map_paint_kinds(map, AT(3, 1), AT(4, 1), kinds, 3));
    FAILS(OUT_OF_BOUNDS, "off the map", gridleap_map_paint_kinds(map, AT(INT32_MIN, 1), AT(4, 1), kinds, 3));
    gridleap_map_free(map);
}

static void profiles_share_their_map(void) {
    GridleapMap *map = river(), *cat, *cart, *bad;
    GridleapKindCost dry = {1, GRIDLEAP_WALL}, slow = {1, 2};
    GridleapMapInfo info;
    size_t regions;
    double cost;
    OK(gridleap_profile_new(map, &(GridleapProfileSettings){.costs = &dry, .cost_count = 1}, &cat));
    OK(gridleap_profile_new(map, &(GridleapProfileSettings){.costs = &slow, .cost_count = 1, .unit_size = {2, 1}},
                            &cart));
    OK(gridleap_map_regions(cat, &regions));
    OK(gridleap_map_get(cart, AT(1, 0), &cost));
    CHECK(regions == 2 && cost == 2 && distance(cart, AT(0, 0), AT(3, 0), NULL) == 5);
    CHECK(distance(cat, AT(0, 0), AT(4, 0), NULL) == GRIDLEAP_WALL);
    OK(gridleap_map_set_kind(map, AT(2, 1), 0));
    OK(gridleap_map_prepare(cat, NULL));
    OK(gridleap_map_info(map, &info));
    CHECK(!info.prepared);
    FAILS(CONFLICT, "a profile", gridleap_map_set(cat, AT(0, 0), 2));
    FAILS(INVALID, "footprint", gridleap_profile_new(map, &(GridleapProfileSettings){.footprint = &AT(0, 0)}, &bad));
    gridleap_map_free(map);
    OK(gridleap_map_info(cat, &info));
    CHECK(info.prepared && distance(cat, AT(0, 0), AT(4, 0), NULL) == 6);
    gridleap_map_free(cat), gridleap_map_free(cart);
}

static void sets_are_goals_or_are_avoided(void) {
    GridleapMap *map = river();
    GridleapCellSet *set = gridleap_cell_set_new();
    GridleapPoint cells[] = {{2, 1, 0}, {2, 0, 0}}, listed[2];
    GridleapOptions goals = gridleap_default_options(), avoid = goals;
    GridleapOutcome outcome;
    size_t count;
    bool found, connected;
    goals.goal_set = avoid.avoid = set;
    OK(gridleap_find(finder, map, AT(0, 0), NULL, 0, &goals, &outcome));
    CHECK(!strcmp(outcome.reason, "no-goals"));
    OK(gridleap_cell_set_add(set, cells, 2));
    OK(gridleap_cell_set_cells(set, listed, 2, &count));
    OK(gridleap_is_connected_with(finder, map, AT(0, 0), AT(4, 0), &avoid, &connected));
    CHECK(count == 2 && same(listed[0], AT(2, 0)) && !connected);
    OK(gridleap_cell_set_remove(set, &cells[0], 1));
    OK(gridleap_cell_set_contains(set, cells[0], &found));
    CHECK(!found && distance(map, AT(0, 0), AT(4, 0), &avoid) == 6);
    FAILS(CONFLICT, "a list of goals", gridleap_find(finder, map, AT(0, 0), cells, 1, &goals, &outcome));
    OK(gridleap_start(finder, map, AT(0, 1), NULL, 0, &goals));
    OK(gridleap_cell_set_clear(set));
    gridleap_cell_set_free(set);
    OK(gridleap_advance(finder, map, GRIDLEAP_NO_LIMIT, &outcome));
    CHECK(outcome.cost == 3 && same(outcome.goal, AT(2, 0)));
    gridleap_outcome_clear(&outcome), gridleap_map_free(map);
}

static double is_in_column(void *column, const GridleapPoint *cell) { return cell->x == *(int *)column; }

static void the_other_options_go_by_name(void) {
    GridleapMap *map = river();
    GridleapNamedOptions *named = gridleap_named_new();
    GridleapOptions options = gridleap_default_options();
    GridleapOutcome outcome;
    int column = 3;
    options.named = named;
    OK(gridleap_named_cells(named, "extra_costs", &AT(1, 0), (double[]){0.5}, 1));
    CHECK(distance(map, AT(0, 0), AT(4, 0), &options) == 4.5);
    OK(gridleap_named_numbers(named, "unit_size", (double[]){2, 1}, 2));
    CHECK(distance(map, AT(0, 0), AT(4, 0), &options) == GRIDLEAP_WALL);
    OK(gridleap_named_function(named, "goal", is_in_column, &column));
    OK(gridleap_find(finder, map, AT(0, 1), NULL, 0, &options, &outcome));
    CHECK(outcome.cost == 3 && same(outcome.goal, AT(3, 1)));
    gridleap_outcome_clear(&outcome), gridleap_named_free(named), gridleap_map_free(map);
}

static void turns_and_rounds_go_by_name(void) {
    GridleapMap *map = river();
    GridleapNamedOptions *named = gridleap_named_new();
    GridleapOptions options = gridleap_default_options();
    GridleapOutcome outcome;
    options.named = named;
    OK(gridleap_named_number(named, "turn_cost", 0.25));
    OK(gridleap_named_numbers(named, "facing", (double[]){0, -1}, 2));
    OK(gridleap_named_flag(named, "fewest_turns", true));
    OK(gridleap_named_number(named, "points_per_round", 2));
    OK(gridleap_find(finder, map, AT(0, 0), &AT(4, 0), 1, &options, &outcome));
    CHECK(outcome.cost == 4.5 && outcome.rounds == 3);
    gridleap_outcome_clear(&outcome);
    OK(gridleap_named_numbers(named, "facing", (double[]){2, 1}, 2));
    FAILS(INVALID, "not one of the moves", gridleap_find(finder, map, AT(0, 0), &AT(4, 0), 1, &options, &outcome));
    gridleap_named_free(named), gridleap_map_free(map);
}

int main(void) {
    finder = gridleap_finder_new();
    kinds_are_set_and_read();
    profiles_share_their_map();
    sets_are_goals_or_are_avoided();
    the_other_options_go_by_name();
    turns_and_rounds_go_by_name();
    gridleap_finder_free(finder);
    return 0;
}
