// Walkers, their actions, and worlds that are read in chunks.
#include "check.h"

typedef struct {
    int loaded, asked;
} Game;

static int32_t load(void *user, GridleapPoint chunk, uint8_t *kinds, size_t count) {
    Game *game = user;
    game->asked++;
    if (game->loaded < 0) return -1;
    if (chunk.y != 0 || chunk.x < 0 || chunk.x >= game->loaded) return 0;
    memcpy(kinds, ".....H...H##.H######", count);
    return 1;
}

int main(void) {
    Game game = {1, 0};
    const uint8_t ladder = 'H';
    GridleapWalker walker = gridleap_default_walker();
    walker.climb = 0, walker.ladders = &ladder, walker.ladder_count = 1;
    GridleapMovement movement = {.walker = &walker};
    GridleapKindCost stone = {'#', GRIDLEAP_WALL};
    GridleapChunkSettings chunks = {.load = load, .size = {4, 5, 0}, .costs = &stone, .cost_count = 1};
    GridleapWorldSettings settings = {.user = &game, .movement = &movement, .chunks = &chunks};
    GridleapMap *world;
    OK(gridleap_world_new(&settings, &world));

    GridleapFinder *finder = gridleap_finder_new();
    GridleapOutcome outcome;
    GridleapAction actions[8];
    size_t count;
    OK(gridleap_find(finder, world, AT(0, 3), &AT(3, 1), 1, NULL, &outcome));
    OK(gridleap_path_actions(outcome.path, actions, 8, &count));
    CHECK(count == 5 && actions[0] == GRIDLEAP_ACTION_STEP && actions[1] == GRIDLEAP_ACTION_CLIMB);
    gridleap_outcome_clear(&outcome);

    game = (Game){2, 0};
    OK(gridleap_find(finder, world, AT(3, 1), &AT(4, 3), 1, NULL, &outcome));
    CHECK(outcome.status == GRIDLEAP_STATUS_UNREACHABLE && game.asked == 0);
    OK(gridleap_world_mark_chunk_changed(world, AT(1, 0)));
    OK(gridleap_find(finder, world, AT(3, 1), &AT(4, 3), 1, NULL, &outcome));
    OK(gridleap_path_actions(outcome.path, actions, 8, &count));
    CHECK(count == 1 && actions[0] == GRIDLEAP_ACTION_DROP);
    gridleap_outcome_clear(&outcome);

    game.loaded = -1;
    OK(gridleap_world_mark_changed(world));
    FAILS(CALLBACK, "load returned -1", gridleap_find(finder, world, AT(0, 3), &AT(3, 1), 1, NULL, &outcome));
    gridleap_map_free(world);
    walker.drop = -1;
    FAILS(INVALID, "drop is -1", gridleap_world_new(&settings, &world));
    walker.drop = 3, walker.up = "north";
    FAILS(INVALID, "unknown up", gridleap_world_new(&settings, &world));
    gridleap_finder_free(finder);
    return 0;
}
