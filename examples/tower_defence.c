// A tower defence. Creeps follow one flow field while towers are built and sold, and each hover of the cursor asks
// whether a tower there would cut their way.
//
//     cargo build --release -p gridleap-c
//     cc examples/tower_defence.c -I bindings/c/include target/release/libgridleap.a -lm -lpthread -ldl -o towers
//     ./towers [seed] [watch]
#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <gridleap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 72, HEIGHT = 20, TICKS = 600, SPAWN_EVERY = 6, HOVERS_PER_TICK = 2, SELL_EVERY = 4 };
static const GridleapPoint GATE = {0, HEIGHT / 2, 0}, BASE = {WIDTH - 1, HEIGHT / 2, 0};

typedef struct {
    double microseconds;
    int count;
} Timer;

typedef struct {
    GridleapMap *map;
    GridleapFinder *finder;
    GridleapField *field;
    GridleapCellSet *hovered;
    bool towers[HEIGHT][WIDTH];
    GridleapPoint creeps[TICKS / SPAWN_EVERY + 1];
    int creep_count, built, sold, refused, arrived;
    uint32_t random;
    Timer hovers, repairs;
} Game;

static void check(GridleapError error) {
    if (!error) return;
    fprintf(stderr, "gridleap: %s\n", gridleap_message());
    exit(1);
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static void record(Timer *timer, double began) {
    timer->microseconds += microseconds() - began;
    timer->count++;
}

static bool same(GridleapPoint a, GridleapPoint b) { return a.x == b.x && a.y == b.y; }

// Unlike rand(), this gives the same game everywhere.
static GridleapPoint random_cell(Game *game) {
    game->random = game->random * 1664525 + 1013904223;
    int cell = (game->random >> 8) % (WIDTH * HEIGHT);
    return (GridleapPoint){cell % WIDTH, cell / WIDTH, 0};
}

static bool has_creep(const Game *game, GridleapPoint cell) {
    for (int i = 0; i < game->creep_count; i++)
        if (same(game->creeps[i], cell)) return true;
    return false;
}

// Avoiding the cell tries a tower there without editing the map, so the field has nothing to repair.
static bool would_cut_the_way(Game *game, GridleapPoint cell) {
    double began = microseconds();
    check(gridleap_cell_set_clear(game->hovered));
    check(gridleap_cell_set_add(game->hovered, &cell, 1));
    GridleapOptions options = gridleap_default_options();
    options.avoid = game->hovered;
    bool connected;
    check(gridleap_is_connected_with(game->finder, game->map, GATE, BASE, &options, &connected));
    for (int i = 0; connected && i < game->creep_count; i++)
        check(gridleap_is_connected_with(game->finder, game->map, game->creeps[i], BASE, &options, &connected));
    record(&game->hovers, began);
    return !connected;
}

static GridleapReached read_field(const Game *game, GridleapPoint cell) {
    GridleapReached reached;
    check(gridleap_field_get(game->field, game->map, cell, &reached));
    return reached;
}

// Tells whether the field has no way from the gate or from some creep. Reading it repairs it.
static bool is_sealed(const Game *game) {
    for (int i = 0; i < game->creep_count; i++)
        if (read_field(game, game->creeps[i]).cost == GRIDLEAP_WALL) return true;
    return read_field(game, GATE).cost == GRIDLEAP_WALL;
}

// Builds or sells a tower, and tells whether that sealed the way.
static bool set_tower(Game *game, GridleapPoint cell, bool stands) {
    game->towers[cell.y][cell.x] = stands;
    double began = microseconds();
    check(gridleap_map_set_open(game->map, cell, !stands));
    bool sealed = is_sealed(game);
    record(&game->repairs, began);
    return sealed;
}

// The player points at a cell, and builds there if that is allowed.
static void hover(Game *game, GridleapPoint cell) {
    if (game->towers[cell.y][cell.x] || has_creep(game, cell) || same(cell, GATE) || same(cell, BASE)) return;
    bool cuts = would_cut_the_way(game, cell);
    // A real game would stop at a refusal. This one builds anyway and takes it back, to check the answer.
    bool sealed = set_tower(game, cell, true);
    assert(sealed == cuts && "the hover foresaw what the tower did");
    if (cuts) set_tower(game, cell, false);
    game->refused += cuts;
    game->built += !cuts;
}

static void sell(Game *game, GridleapPoint cell) {
    if (!game->towers[cell.y][cell.x]) return;
    set_tower(game, cell, false);
    game->sold++;
}

static void move_creeps(Game *game) {
    for (int i = game->creep_count - 1; i >= 0; i--) {
        GridleapPoint at = game->creeps[i], next = read_field(game, at).next;
        assert(abs(next.x - at.x) <= 1 && abs(next.y - at.y) <= 1 && "a creep takes one step");
        assert(!same(next, at) && "no creep is sealed in");
        assert(!game->towers[next.y][next.x] && "no creep enters a tower");
        assert(!game->towers[at.y][next.x] && !game->towers[next.y][at.x] && "no creep cuts a tower's corner");
        game->creeps[i] = next;
        if (same(next, BASE)) {
            game->creeps[i] = game->creeps[--game->creep_count];
            game->arrived++;
        }
    }
}

static void draw(const Game *game) {
    char picture[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) picture[y][x] = game->towers[y][x] ? '#' : ' ';
    for (GridleapPoint at = GATE; !same(at, BASE); at = read_field(game, at).next) picture[at.y][at.x] = '.';
    for (int i = 0; i < game->creep_count; i++) picture[game->creeps[i].y][game->creeps[i].x] = 'c';
    picture[GATE.y][GATE.x] = 'G';
    picture[BASE.y][BASE.x] = 'B';
    for (int y = 0; y < HEIGHT; y++) printf("|%.*s|\n", WIDTH, picture[y]);
    puts("G gate  B base  # tower  c creep  . the way from the gate");
}

int main(int argc, char **argv) {
    Game game = {.finder = gridleap_finder_new(), .hovered = gridleap_cell_set_new()};
    game.random = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    bool watch = argc > 2 && !strcmp(argv[2], "watch");
    check(gridleap_map_new(WIDTH, HEIGHT, 0, &game.map));
    check(gridleap_field_new(game.finder, game.map, &BASE, 1, NULL, &game.field));

    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % SPAWN_EVERY == 0) game.creeps[game.creep_count++] = GATE;
        for (int i = 0; i < HOVERS_PER_TICK; i++) hover(&game, random_cell(&game));
        if (tick % SELL_EVERY == 0) sell(&game, random_cell(&game));
        move_creeps(&game);
        if (watch) {
            printf("\x1b[H\x1b[J");
            draw(&game);
            nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
        }
    }

    draw(&game);
    printf("%d towers were built, %d sold and %d refused; %d creeps reached the base.\n", game.built, game.sold,
           game.refused, game.arrived);
    printf("On average a hover took %.1f microseconds, and a repair of the field %.1f.\n",
           game.hovers.microseconds / game.hovers.count, game.repairs.microseconds / game.repairs.count);
    assert(game.built && game.sold && game.refused && game.arrived && "the run met every case");

    gridleap_field_free(game.field);
    gridleap_cell_set_free(game.hovered);
    gridleap_finder_free(game.finder);
    gridleap_map_free(game.map);
    return 0;
}
