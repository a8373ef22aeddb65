// Crowds, live and planned.
#include "check.h"

static const GridleapPoint ends[] = {{0, 0, 0}, {4, 0, 0}, {0, 0, 0}};

static void two_units_pass_by_a_bay(GridleapMap *map) {
    GridleapCrowd *crowd;
    GridleapUnit states[2];
    uint32_t units[2];
    size_t moving = 1, count;
    int64_t found;
    OK(gridleap_crowd_new(map, &crowd));
    for (int i = 0; i < 2; i++) OK(gridleap_crowd_add(crowd, map, ends[i], &units[i]));
    FAILS(INVALID, "taken by unit 1", gridleap_crowd_add(crowd, map, ends[1], &(uint32_t){0}));
    FAILS(INVALID, "2 units, but 3 goals", gridleap_crowd_send(crowd, units, 2, ends, 3));
    OK(gridleap_crowd_send(crowd, units, 2, ends + 1, 2));
    for (int tick = 0; tick < 20 && moving; tick++) OK(gridleap_crowd_step(crowd, map, &moving));
    OK(gridleap_crowd_unit_at(crowd, ends[1], &found));
    OK(gridleap_crowd_remove(crowd, units[0]));
    OK(gridleap_crowd_positions(crowd, states, 2, &count));
    CHECK(found == 0 && count == 2 && states[0].status == GRIDLEAP_UNIT_STATUS_ABSENT);
    CHECK(states[1].status == GRIDLEAP_UNIT_STATUS_ARRIVED && same(states[1].at, ends[0]));

    OK(gridleap_crowd_send(crowd, &units[1], 1, &AT(0, 1), 1));
    OK(gridleap_crowd_step(crowd, map, &moving));
    OK(gridleap_crowd_get(crowd, units[1], states));
    CHECK(states[0].status == GRIDLEAP_UNIT_STATUS_CUT_OFF);
    FAILS(INVALID, "no unit 0", gridleap_crowd_get(crowd, 0, states));
    FAILS(NULL_POINTER, "crowd", gridleap_crowd_step(NULL, map, &moving));
    gridleap_crowd_free(crowd);
}

static void a_plan_has_paths_or_a_reason(GridleapMap *map) {
    GridleapFinder *finder = gridleap_finder_new();
    GridleapPlan *plan;
    GridleapPlanInfo info;
    GridleapPoint path[8];
    size_t count;
    OK(gridleap_plan_crowd(finder, map, ends, 2, ends + 1, 2, &(GridleapPlanSettings){.effort = 1}, &plan));
    OK(gridleap_plan_info(plan, &info));
    OK(gridleap_plan_path(plan, 1, path, 8, &count));
    CHECK(info.solved && info.cost == 11 && info.lower_bound == 8 && same(path[count - 1], ends[0]));
    gridleap_plan_free(plan);

    OK(gridleap_plan_crowd(finder, map, ends, 2, &AT(0, 1), 1, NULL, &plan));
    OK(gridleap_plan_info(plan, &info));
    CHECK(!info.solved && !strcmp(info.reason, "goal-blocked"));
    FAILS(INVALID, "no path for unit 0", gridleap_plan_path(plan, 0, path, 8, &count));
    gridleap_plan_free(plan);
    gridleap_finder_free(finder);
}

int main(void) {
    GridleapMap *map;
    OK(gridleap_map_read(".....\n##.##", 11, NULL, &map));
    two_units_pass_by_a_bay(map);
    a_plan_has_paths_or_a_reason(map);
    gridleap_map_free(map);
    return 0;
}
