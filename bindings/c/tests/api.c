// The rules at the top of the header, and the calls that the table of cases does not reach.
#include "check.h"
#include <pthread.h>

static GridleapFinder *finder;
static GridleapMap *map;

static void use(const char *text) {
    gridleap_map_free(map);
    OK(gridleap_map_read(text, strlen(text), NULL, &map));
}

static GridleapError find(GridleapPoint start, GridleapPoint goal, const GridleapOptions *options,
                          GridleapOutcome *outcome) {
    return gridleap_find(finder, map, start, &goal, 1, options, outcome);
}

static void null_pointers_are_errors(void) {
    use("...");
    GridleapOutcome outcome;
    GridleapPoint goal = AT(2, 0);
    GridleapMap *other = map;
    size_t count;
    memset(&outcome, 0xff, sizeof outcome);
    FAILS(NULL_POINTER, "`finder`", gridleap_find(NULL, map, goal, &goal, 1, NULL, &outcome));
    CHECK(!outcome.path && !outcome.partial && outcome.status == GRIDLEAP_STATUS_UNFINISHED);
    FAILS(NULL_POINTER, "`map`", gridleap_find(finder, NULL, goal, &goal, 1, NULL, &outcome));
    FAILS(NULL_POINTER, "`goals`", gridleap_find(finder, map, goal, NULL, 1, NULL, &outcome));
    FAILS(NULL_POINTER, "`outcome`", gridleap_find(finder, map, goal, &goal, 1, NULL, NULL));
    FAILS(NULL_POINTER, "`outcomes`", gridleap_find_many(finder, map, &goal, &goal, 1, NULL, 0, NULL));
    FAILS(NULL_POINTER, "`map`", gridleap_map_set(NULL, goal, 1));
    FAILS(NULL_POINTER, "`open`", gridleap_map_paint(map, goal, goal, NULL, NULL, 1));
    FAILS(NULL_POINTER, "`kind`", gridleap_map_set_edge(map, AT(1, 0), goal, NULL));
    FAILS(NULL_POINTER, "`offsets`", gridleap_map_set_movement(map, &(GridleapMovement){.offset_count = 2}));
    FAILS(NULL_POINTER, "`path`", gridleap_path_cells(NULL, &goal, 1, &count));
    FAILS(NULL_POINTER, "`buffer`", gridleap_map_marks(map, 'S', NULL, 1, &count));
    FAILS(NULL_POINTER, "`field`", gridleap_field_cells(NULL, map, NULL, 0, &count));
    FAILS(NULL_POINTER, "`cell`", gridleap_world_new(&(GridleapWorldSettings){0}, &other));
    CHECK(!other);
    gridleap_outcome_clear(NULL), gridleap_path_free(NULL), gridleap_field_free(NULL);
    gridleap_map_free(NULL), gridleap_finder_free(NULL);
}

static void short_buffers_are_left_alone(void) {
    use("...\n##.");
    GridleapOutcome outcome;
    GridleapPoint cells[4] = {{7, 7, 7}};
    size_t count;
    OK(find(AT(0, 0), AT(2, 1), NULL, &outcome));
    FAILS(SHORT_BUFFER, "holds 3 items, but 4", gridleap_path_cells(outcome.path, cells, 3, &count));
    CHECK(count == 4 && cells[0].x == 7);
    OK(gridleap_path_waypoints(outcome.path, cells, 3, &count));
    CHECK(count == 3 && same(cells[1], AT(2, 0)));
    FAILS(SHORT_BUFFER, "6 cells", gridleap_map_paint(map, AT(0, 0), AT(2, 1), (uint8_t[5]){0}, NULL, 5));
    gridleap_outcome_clear(&outcome);
}

static void input_past_the_limits_is_refused(void) {
    use("...");
    GridleapMap *huge;
    GridleapOutcome outcome;
    GridleapOffset far = {.to = {INT32_MIN, 0, 0}}, listed = {.to = {1, 0, 0}, .list = UINT32_MAX};
    FAILS(TOO_LARGE, "past the limit", gridleap_map_new(100000, 100000, 0, &huge));
    FAILS(TOO_LARGE, "past the limit", gridleap_map_new(UINT32_MAX, UINT32_MAX, UINT32_MAX, &huge));
    FAILS(TOO_LARGE, "", gridleap_map_set_origin(map, AT(INT32_MAX, INT32_MIN)));
    FAILS(TOO_LARGE, "limit",
          gridleap_map_set_movement(map, &(GridleapMovement){.offsets = &listed, .offset_count = 1}));
    FAILS(TOO_LARGE, "limit", gridleap_map_set_movement(map, &(GridleapMovement){.offsets = &far, .offset_count = 1}));
    FAILS(OUT_OF_BOUNDS, "0,0 to 2,0",
          gridleap_map_paint(map, AT(INT32_MIN, 0), AT(INT32_MAX, 0), (uint8_t[]){1}, NULL, 1));
    FAILS(OUT_OF_BOUNDS, "0,0 to 2,0", find(AT(0, 0), AT(INT32_MIN, INT32_MAX), NULL, &outcome));
    FAILS(INVALID, "cost", gridleap_map_set(map, AT(0, 0), 0));
    FAILS(INVALID, "size", find(AT(0, 0), AT(2, 0), &(GridleapOptions){0}, &outcome));
}

static void files_give_maps_and_marks(void) {
    FILE *file = fopen("level.txt", "w");
    CHECK(file && fputs("S~o\r\n..E\r\n", file) >= 0 && !fclose(file));
    GridleapMap *level, *copy;
    FAILS(INVALID, "none.txt", gridleap_map_load("none.txt", NULL, &level));
    FAILS(INVALID, "line 1", gridleap_map_load("level.txt", NULL, &level));
    GridleapFileOptions options = {
        .walls = (const char *[]){"o"}, .wall_count = 1, .costs = &(GridleapTerrain){"~", 3}, .cost_count = 1};
    OK(gridleap_map_load("level.txt", &options, &level));
    OK(gridleap_map_set_origin(level, AT(-5, 10)));
    OK(gridleap_map_set_portal(level, AT(-5, 10), AT(-3, 11), 2));
    OK(gridleap_map_copy(level, &copy));
    gridleap_map_free(level);

    GridleapPoint goal;
    GridleapMapInfo info;
    GridleapLink link;
    const char *notes;
    size_t count;
    double cost;
    OK(gridleap_map_marks(copy, 'E', &goal, 1, &count));
    OK(gridleap_map_info(copy, &info));
    OK(gridleap_map_get(copy, AT(-4, 10), &cost));
    OK(gridleap_map_links(copy, &link, 1, &count));
    OK(gridleap_map_notes(copy, &notes));
    CHECK(same(goal, info.last) && info.walls == 1 && cost == 3 && same(link.to, goal) && !*notes);
    FAILS(CONFLICT, "one-way", gridleap_map_regions(copy, &count));
    OK(gridleap_map_set_portal(copy, link.from, link.to, GRIDLEAP_WALL));
    OK(gridleap_map_regions(copy, &count));
    CHECK(count == 1);
    gridleap_map_free(copy);
}

static void slices_give_events_and_notice_edits(void) {
    use(".........");
    GridleapOptions options = gridleap_default_options();
    options.algorithm = "AStar", options.observe = true;
    GridleapOutcome outcome;
    GridleapEvent events[8];
    size_t count;
    int closed = 0;
    OK(gridleap_start(finder, map, AT(0, 0), &AT(8, 0), 1, &options));
    do {
        OK(gridleap_advance(finder, map, 2, &outcome));
        OK(gridleap_finder_events(finder, events, 8, &count));
        for (size_t i = 0; i < count; i++)
            if (events[i].kind == GRIDLEAP_EVENT_KIND_CLOSED) CHECK(events[i].at.x == closed++);
    } while (outcome.status == GRIDLEAP_STATUS_UNFINISHED);
    CHECK(closed == 9 && outcome.cost == 8);

    double cost;
    bool yes;
    OK(gridleap_start(finder, map, AT(0, 0), &AT(8, 0), 1, NULL));
    OK(gridleap_map_set(map, AT(4, 0), GRIDLEAP_WALL));
    OK(gridleap_path_price(outcome.path, map, NULL, &cost));
    CHECK(cost == GRIDLEAP_WALL);
    gridleap_outcome_clear(&outcome);
    CHECK(!gridleap_advance(finder, map, 2, &outcome) && outcome.status == GRIDLEAP_STATUS_UNREACHABLE);
    CHECK(!gridleap_line_of_sight(map, AT(0, 0), AT(8, 0), 1, &yes) && !yes);
    CHECK(!gridleap_is_connected(finder, map, AT(0, 0), AT(3, 0), 1, NULL, &yes) && yes);
    OK(find(AT(0, 0), AT(4, 0), NULL, &outcome));
    CHECK(!strcmp(outcome.reason, "goal-blocked") && !strcmp(outcome.explanation, "the goal is blocked"));
    CHECK(outcome.cost == GRIDLEAP_WALL && !strcmp(outcome.engine, "regions"));
}

static void only_walls_ahead_block_the_rest_of_a_path(void) {
    use(".........");
    GridleapOutcome outcome;
    GridleapPath *rest;
    GridleapPathInfo info;
    OK(find(AT(0, 0), AT(8, 0), NULL, &outcome));
    OK(gridleap_map_set(map, AT(1, 0), GRIDLEAP_WALL));
    OK(gridleap_map_set(map, AT(7, 0), 3));
    OK(gridleap_path_rest(outcome.path, 5, map, NULL, &rest));
    OK(gridleap_path_info(rest, &info));
    CHECK(info.cells == 4 && info.cost == 5);
    gridleap_path_free(rest);
    OK(gridleap_map_set(map, AT(7, 0), GRIDLEAP_WALL));
    OK(gridleap_path_rest(outcome.path, 5, map, NULL, &rest));
    CHECK(!rest);
    FAILS(INVALID, "the path has 8", gridleap_path_rest(outcome.path, 9, map, NULL, &rest));
    gridleap_outcome_clear(&outcome);
}

static void fields_answer_until_the_map_changes(void) {
    use(".#\n..");
    GridleapField *field;
    GridleapReached reached;
    GridleapPath *there, *back, *both;
    GridleapPathInfo info;
    double costs[4];
    size_t count;
    GridleapOptions options = gridleap_default_options();
    options.smooth = true;
    FAILS(CONFLICT, "range or field", gridleap_field_new(finder, map, &AT(1, 1), 1, &options, &field));
    OK(gridleap_field_new(finder, map, &AT(1, 1), 1, NULL, &field));
    OK(gridleap_field_get(field, map, AT(0, 0), &reached));
    OK(gridleap_field_costs(field, map, costs, 4, &count));
    CHECK(same(reached.next, AT(0, 1)) && costs[0] == 2 && costs[1] == GRIDLEAP_WALL && costs[2] == 1);
    OK(gridleap_field_path(field, map, AT(0, 0), &there));
    OK(gridleap_field_path(field, map, AT(0, 1), &back));
    FAILS(INVALID, "ends at 1,1", gridleap_path_join(there, back, &both));
    OK(gridleap_path_reverse(back));
    OK(gridleap_path_join(there, back, &both));
    CHECK(!gridleap_path_info(both, &info) && info.cost == 3);
    OK(gridleap_map_paint(map, AT(1, 0), AT(1, 1), (uint8_t[]){9, 0}, (double[]){2, NAN}, 2));
    CHECK(!gridleap_field_get(field, map, AT(1, 1), &reached) && reached.cost == GRIDLEAP_WALL);
    gridleap_field_free(field), gridleap_path_free(there), gridleap_path_free(back), gridleap_path_free(both);
}

static double toll(void *user, GridleapPoint from, GridleapPoint to) {
    GridleapOutcome outcome;
    FAILS(IN_USE, "map", gridleap_map_set(map, to, GRIDLEAP_WALL));
    FAILS(IN_USE, "finder", find(from, to, NULL, &outcome));
    return *(double *)user;
}

static int32_t by_column(void *user, GridleapPoint at) { return user ? -1 : at.x == 1 && at.y == 0; }

static double cell_cost(void *user, GridleapPoint at) { return at.z == 0 ? *(double *)user : GRIDLEAP_WALL; }

static void callbacks_steer_and_may_fail(void) {
    use("....\n....");
    double price = 0.5;
    GridleapOutcome outcome;
    GridleapOptions options = gridleap_default_options();
    options.callbacks = (GridleapCallbacks){.step_rule = toll, .user = &price};
    CHECK(!find(AT(0, 0), AT(3, 0), &options, &outcome) && outcome.cost == 4.5);
    gridleap_outcome_clear(&outcome);
    price = GRIDLEAP_WALL;
    CHECK(!find(AT(0, 0), AT(3, 0), &options, &outcome) && outcome.status == GRIDLEAP_STATUS_UNREACHABLE);
    price = NAN;
    FAILS(CALLBACK, "step_rule returned NAN", find(AT(0, 0), AT(3, 0), &options, &outcome));
    options.callbacks = (GridleapCallbacks){.estimate = toll, .user = &price};
    FAILS(CALLBACK, "estimate returned NAN", find(AT(0, 0), AT(3, 0), &options, &outcome));

    GridleapOffset offsets[] = {{.to = {1, 0, 0}}, {.to = {0, 1, 0}, .list = 1}};
    OK(gridleap_map_set_movement(map, &(GridleapMovement){.offsets = offsets, .offset_count = 2}));
    options.callbacks = (GridleapCallbacks){.choose_moves = by_column};
    CHECK(!find(AT(0, 0), AT(3, 1), &options, &outcome) && outcome.cost == 4);
    gridleap_outcome_clear(&outcome);
    options.callbacks.user = &price;
    FAILS(CALLBACK, "choose_moves", find(AT(0, 0), AT(3, 1), &options, &outcome));

    gridleap_map_free(map);
    price = 0.5;
    OK(gridleap_world_new(&(GridleapWorldSettings){.cell = cell_cost, .user = &price, .voxels = true, .cheapest = 0.5},
                          &map));
    CHECK(!find(AT(0, 0), AT(-4, 0), NULL, &outcome) && outcome.cost == 2);
    gridleap_outcome_clear(&outcome);
    FAILS(CONFLICT, "a world", gridleap_map_set(map, AT(0, 0), 1));
    OK(gridleap_start(finder, map, AT(0, 0), &AT(8, 0), 1, NULL));
    OK(gridleap_world_mark_changed(map));
    CHECK(!gridleap_advance(finder, map, 100000, &outcome) && outcome.cost == 4);
    gridleap_outcome_clear(&outcome);
}

static void note_progress(void *latest, double done) {
    GridleapMapInfo info;
    FAILS(IN_USE, "map", gridleap_map_info(map, &info));
    *(double *)latest = done;
}

static void an_index_outlives_edits(void) {
    use("....\n.##.\n....");
    GridleapMapInfo info;
    double done = 0, cost;
    OK(gridleap_map_prepare(map, &(GridleapIndexOptions){.progress = note_progress, .user = &done}));
    CHECK(!gridleap_map_info(map, &info) && info.prepared && info.index_memory > 0 && done == 1);
    CHECK(!gridleap_distance(finder, map, AT(0, 1), &AT(3, 1), 1, NULL, &cost) && fabs(cost - 5) < 1e-5);
    OK(gridleap_map_set(map, AT(1, 1), GRIDLEAP_FLOOR));
    bool stale = false, finished = false;
    CHECK(!gridleap_map_info(map, &info) && info.prepared && !gridleap_map_is_index_stale(map, &stale) && stale);
    CHECK(!gridleap_distance(finder, map, AT(0, 1), &AT(3, 1), 1, NULL, &cost) && fabs(cost - 3 - sqrt(2)) < 1e-5);
    int slices = 0;
    for (; !finished; slices++) OK(gridleap_map_prepare_slice(map, 100000, NULL, &finished));
    CHECK(slices > 1 && !gridleap_map_is_index_stale(map, &stale) && !stale);
}

static double raise_flag(void *flag, GridleapPoint from, GridleapPoint to) {
    (void)from, (void)to;
    return gridleap_cancel_flag_set(flag, true);
}

static void a_flag_stops_long_calls(void) {
    gridleap_map_free(map);
    OK(gridleap_map_new(1200, 1200, 0, &map));
    GridleapCancelFlag *flag = gridleap_cancel_flag_new();
    GridleapOptions options = gridleap_default_options();
    GridleapPoint starts[2] = {{0, 0, 0}}, goals[2] = {{299, 299, 0}, {299, 0, 0}};
    GridleapOutcome outcomes[2];
    GridleapField *field;
    OK(gridleap_finder_set_cancel_flag(finder, flag));
    options.algorithm = "dijkstra", options.callbacks = (GridleapCallbacks){.step_rule = raise_flag, .user = flag};
    FAILS(CANCELLED, "cancelled", find(*starts, *goals, &options, outcomes));
    options.callbacks.step_rule = NULL;
    FAILS(CANCELLED, "cancelled", gridleap_find_many(finder, map, starts, goals, 2, &options, 0, outcomes));
    FAILS(CANCELLED, "cancelled", gridleap_field_new(finder, map, goals, 1, NULL, &field));
    FAILS(CANCELLED, "cancelled", gridleap_map_prepare(map, &(GridleapIndexOptions){.cancel = flag}));
    OK(gridleap_cancel_flag_set(flag, false));
    gridleap_cancel_flag_free(flag);
    OK(gridleap_map_set_open(map, AT(5, 5), false));
    CHECK(!find(*starts, goals[1], &options, outcomes) && outcomes->cost == 299);
    gridleap_outcome_clear(outcomes);
    OK(gridleap_finder_set_cancel_flag(finder, NULL));
}

static double toll_eastwards(void *unused, const GridleapPoint *cells) { return !unused && cells[1].x > cells[0].x; }

static void options_can_be_set_by_name(void) {
    use("....#");
    GridleapNamedOptions *named = gridleap_named_new();
    GridleapOptions options = gridleap_default_options();
    GridleapOutcome outcome;
    GridleapField *field;
    options.named = named;
    OK(gridleap_named_flag(named, "nearest", true));
    OK(gridleap_named_text(named, "algorithm", "astar"));
    OK(gridleap_named_function(named, "step_rule", toll_eastwards, NULL));
    CHECK(!find(AT(0, 0), AT(4, 0), &options, &outcome) && outcome.cost == 6);
    gridleap_outcome_clear(&outcome);
    OK(gridleap_named_number(named, "within", 2));
    CHECK(!find(AT(0, 0), AT(4, 0), &options, &outcome) && outcome.cost == 4);
    gridleap_outcome_clear(&outcome);
    options.within = 3;
    CHECK(!find(AT(0, 0), AT(4, 0), &options, &outcome) && outcome.cost == 2);
    gridleap_outcome_clear(&outcome);
    FAILS(CONFLICT, "algorithm cannot be used with a range", gridleap_field_new(finder, map, &AT(0, 0), 1, &options, &field));
    FAILS(INVALID, "use one of algorithm", gridleap_named_number(named, "speed", 2));
    FAILS(INVALID, "must be a whole number", gridleap_named_number(named, "max_steps", 0.5));
    FAILS(INVALID, "not [[[1, 2, 0], 7]]", gridleap_named_cells(named, "within", &AT(1, 2), (double[]){7}, 1));
    FAILS(INVALID, "not [[1, 2, 0]]", gridleap_named_cells(named, "within", &AT(1, 2), NULL, 1));
    gridleap_named_free(named);
}

// These hold for every release with this SONAME, whatever the size of the compiler's enums.
static void structs_keep_their_sizes(void) {
    CHECK(sizeof(GridleapError) == 4 && sizeof(GridleapStatus) == 4 && sizeof(GridleapEventKind) == 4);
    CHECK(offsetof(GridleapOutcome, shortest) == 4);
    if (sizeof(void *) == 8) {
        CHECK(sizeof(GridleapOptions) == 128 && sizeof(GridleapOutcome) == 208 && sizeof(GridleapCallbacks) == 32);
        CHECK(sizeof(GridleapMovement) == 128 && sizeof(GridleapOffset) == 72 && sizeof(GridleapFileOptions) == 144);
        CHECK(sizeof(GridleapWorldSettings) == 128 && sizeof(GridleapIndexOptions) == 80);
        CHECK(sizeof(GridleapMapInfo) == 136 && sizeof(GridleapPathInfo) == 72 && sizeof(GridleapEvent) == 48);
    }
    use("..");
    GridleapOptions later = gridleap_default_options();
    GridleapOutcome outcome;
    later.reserved[0] = 1;
    FAILS(INVALID, "later gridleap", find(AT(0, 0), AT(1, 0), &later, &outcome));
    CHECK(!find(AT(0, 0), AT(1, 0), NULL, &outcome) && outcome.shortest);
    gridleap_outcome_clear(&outcome);
}

enum { QUERIES = 40 };

static void *search_along_the_row(void *unused) {
    GridleapFinder *own = gridleap_finder_new();
    GridleapOutcome outcome;
    CHECK(!*gridleap_message());
    for (int x = 0; x < QUERIES; x++) {
        CHECK(!gridleap_find(own, map, AT(0, 0), &AT(x, 0), 1, NULL, &outcome) && outcome.cost == x);
        gridleap_outcome_clear(&outcome);
    }
    gridleap_finder_free(own);
    return unused;
}

static void threads_share_a_map(void) {
    gridleap_map_free(map);
    OK(gridleap_map_new(QUERIES, 4, 0, &map));
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) CHECK(!pthread_create(&threads[i], NULL, search_along_the_row, NULL));
    GridleapPoint starts[QUERIES] = {{0, 0, 0}}, goals[QUERIES];
    GridleapOutcome outcomes[QUERIES];
    for (int x = 0; x < QUERIES; x++) goals[x] = AT(x, 0);
    OK(gridleap_find_many(finder, map, starts, goals, QUERIES, NULL, 0, outcomes));
    for (int x = 0; x < QUERIES; x++) {
        CHECK(outcomes[x].cost == x);
        gridleap_outcome_clear(&outcomes[x]);
    }
    goals[7].y = 9;
    FAILS(OUT_OF_BOUNDS, "query 7", gridleap_find_many(finder, map, starts, goals, QUERIES, NULL, 0, outcomes));
    CHECK(!outcomes[0].path);
    for (int i = 0; i < 3; i++) CHECK(!pthread_join(threads[i], NULL));
}

int main(void) {
    finder = gridleap_finder_new();
    null_pointers_are_errors();
    short_buffers_are_left_alone();
    input_past_the_limits_is_refused();
    files_give_maps_and_marks();
    slices_give_events_and_notice_edits();
    only_walls_ahead_block_the_rest_of_a_path();
    fields_answer_until_the_map_changes();
    callbacks_steer_and_may_fail();
    an_index_outlives_edits();
    a_flag_stops_long_calls();
    options_can_be_set_by_name();
    structs_keep_their_sizes();
    threads_share_a_map();
    gridleap_map_free(map);
    gridleap_finder_free(finder);
    return 0;
}
