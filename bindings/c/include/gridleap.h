// gridleap: fast, exact grid pathfinding for games.
//
// Errors    A call that can fail returns a GridleapError, and gridleap_message() names the cause. A call that
//           fails changes no map, and zeroes its handle or outcome, so it is always safe to free.
// Pointers  NULL is an error unless a comment allows it. Strings are UTF-8 and end with a zero. Nothing that
//           you pass is kept after the call, except callbacks and their `user` pointer.
// Buffers   A call that fills a buffer always stores the `count` that it needs. If `capacity` is less, it
//           writes nothing and returns GRIDLEAP_ERROR_SHORT_BUFFER.
// Owners    You own each handle that you are given; free it once, in any order. Freeing NULL does nothing.
// Threads   Any number of threads may read or search one map, each with a finder of its own. A map cannot be
//           edited meanwhile: whichever call comes second returns GRIDLEAP_ERROR_IN_USE, as does sharing a
//           finder. Fields and paths may be read by any number of threads. Never free what is in use.
// Structs   A later release takes its new fields from `reserved`, so no struct changes size or layout. Leave
//           that zero. A struct without it is complete for good.
// Callbacks run on the calling thread. They must return, not throw or longjmp.

#ifndef GRIDLEAP_H
#define GRIDLEAP_H

// Generated from the Rust source: REWRITE_HEADER=1 cargo test -p gridleap-c

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// As a cost: a wall, a forbidden step, or out of reach.
#define GRIDLEAP_WALL ((double)INFINITY)
// The cost of plain ground.
#define GRIDLEAP_FLOOR 1.0
// As a number of steps or expansions: no limit.
#define GRIDLEAP_NO_LIMIT UINT64_MAX

// What went wrong with a call. Finding no path is not an error.
enum GridleapError
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing; this is 0.
    GRIDLEAP_ERROR_NONE,
    // A value, name or file makes no sense.
    GRIDLEAP_ERROR_INVALID,
    // A position lies off the map.
    GRIDLEAP_ERROR_OUT_OF_BOUNDS,
    // A size or cost is past a stated limit, or there is not enough memory.
    GRIDLEAP_ERROR_TOO_LARGE,
    // Two settings cannot be honoured together.
    GRIDLEAP_ERROR_CONFLICT,
    // A paused search or a field was used with another map, profile or way of moving.
    GRIDLEAP_ERROR_MAP_CHANGED,
    // A callback reported failure.
    GRIDLEAP_ERROR_CALLBACK,
    // A pointer that must not be NULL was.
    GRIDLEAP_ERROR_NULL_POINTER,
    // A buffer is too short.
    GRIDLEAP_ERROR_SHORT_BUFFER,
    // Another thread, or the call that a callback is inside, is using the handle.
    GRIDLEAP_ERROR_IN_USE,
    // A bug in gridleap. The handles that the call was given can still be used.
    GRIDLEAP_ERROR_INTERNAL,
    // A GridleapCancelFlag stopped the call.
    GRIDLEAP_ERROR_CANCELLED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GridleapError GridleapError;
#else
typedef uint32_t GridleapError;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a character does in one step.
enum GridleapAction
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // An ordinary move, or a line at any angle.
    GRIDLEAP_ACTION_STEP,
    // A walker's step to a higher cell.
    GRIDLEAP_ACTION_CLIMB,
    // A walker's step to a lower cell.
    GRIDLEAP_ACTION_DROP,
    // A walker's jump over one or more columns.
    GRIDLEAP_ACTION_JUMP,
    // A move that tests only where it lands.
    GRIDLEAP_ACTION_LEAP,
    GRIDLEAP_ACTION_PORTAL,
    // A move off one side of the map, which comes back on the other.
    GRIDLEAP_ACTION_WRAP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GridleapAction GridleapAction;
#else
typedef uint32_t GridleapAction;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a search ended.
enum GridleapStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has not: there is more to do, or the call failed.
    GRIDLEAP_STATUS_UNFINISHED,
    // The path reaches a goal.
    GRIDLEAP_STATUS_FOUND,
    // No goal can be reached, and the path is the nearest approach that was asked for.
    GRIDLEAP_STATUS_NEAREST,
    // No goal can be reached.
    GRIDLEAP_STATUS_UNREACHABLE,
    // A limit ended the search, so there may be a path beyond it.
    GRIDLEAP_STATUS_LIMIT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GridleapStatus GridleapStatus;
#else
typedef uint32_t GridleapStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened to a node.
enum GridleapEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It was reached for the first time.
    GRIDLEAP_EVENT_KIND_OPENED,
    // It was reached again, more cheaply.
    GRIDLEAP_EVENT_KIND_IMPROVED,
    // It was taken from the queue.
    GRIDLEAP_EVENT_KIND_CLOSED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GridleapEventKind GridleapEventKind;
#else
typedef uint32_t GridleapEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a unit stands towards its goal.
enum GridleapUnitStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No unit has this number.
    GRIDLEAP_UNIT_STATUS_ABSENT,
    // It is on its way, or has stepped aside and is coming back.
    GRIDLEAP_UNIT_STATUS_MOVING,
    // It is at its goal, or in its own place near a goal that it shares. So is a unit that has had no order.
    GRIDLEAP_UNIT_STATUS_ARRIVED,
    // No way leads to its goal. It goes as near as it can, and goes on if a way opens.
    GRIDLEAP_UNIT_STATUS_CUT_OFF,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GridleapUnitStatus GridleapUnitStatus;
#else
typedef uint32_t GridleapUnitStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Stops long calls from any thread or callback. They return GRIDLEAP_ERROR_CANCELLED, and leave the map and
// the finder ready for the next. A search that is nearly over may end as usual.
typedef struct GridleapCancelFlag GridleapCancelFlag;

// A set of cells, for `GridleapOptions.goal_set` and `avoid`. Adding and removing take constant time, and a
// search uses the set without copying it. Do not change it while another thread's call is being given it.
typedef struct GridleapCellSet GridleapCellSet;

// Units that move on one map without colliding, one tick at a time. It serves one call at a time.
typedef struct GridleapCrowd GridleapCrowd;

// A movement range or a flow field. It answers only for its map. After edits, the next question repairs it.
typedef struct GridleapField GridleapField;

// Working memory, kept from one search to the next. It serves any map, one call at a time.
typedef struct GridleapFinder GridleapFinder;

// A grid of squares, hexes or voxels with the rules for moving on it, a profile of one, or a world.
typedef struct GridleapMap GridleapMap;

// Search options that are set by the names that they have in every language, such as "max_cost". Each is
// checked once, when it is set. Any number of calls and threads may then use them as `GridleapOptions.named`.
typedef struct GridleapNamedOptions GridleapNamedOptions;

// A way from one cell to another, with both ends.
typedef struct GridleapPath GridleapPath;

// Timed paths on which no two units collide, or the reason why there are none.
typedef struct GridleapPlan GridleapPlan;

// A cell: x rightwards, y downwards, and z 0 on flat maps.
typedef struct GridleapPoint {
    int32_t x;
    int32_t y;
    int32_t z;
} GridleapPoint;

// Facts about a map. For a profile, the index is its own and the rest is its map's.
typedef struct GridleapMapInfo {
    // 2 for squares and hexes, 3 for voxels.
    uint32_t dimensions;
    // The first cell.
    struct GridleapPoint first;
    // The last cell.
    struct GridleapPoint last;
    // Whether x, y and z wrap around.
    bool wrap[3];
    // How many cells are walls.
    size_t walls;
    // Grows with every edit that changes something.
    uint64_t revision;
    // The bytes that the map and its tables hold.
    size_t memory;
    // Whether it has an index.
    bool prepared;
    // The bytes that the index holds.
    size_t index_memory;
    uint64_t reserved[8];
} GridleapMapInfo;

// A thin wall, a one-way edge or a portal.
typedef struct GridleapLink {
    struct GridleapPoint from;
    struct GridleapPoint to;
    // A portal's cost; GRIDLEAP_WALL for a thin wall, and 0 for a one-way edge.
    double cost;
} GridleapLink;

// Functions that steer a search; any may be NULL. They may search with another finder.
typedef struct GridleapCallbacks {
    // Returns a cost from 0 to a million to add to a step, GRIDLEAP_WALL to forbid it, or NAN to fail.
    double (*step_rule)(void *user, struct GridleapPoint from, struct GridleapPoint to);
    // Returns which list of offsets a cell uses, or -1 to fail.
    int32_t (*choose_moves)(void *user, struct GridleapPoint at);
    // Returns an estimate of the cost from a cell to a goal, or NAN to fail.
    double (*estimate)(void *user, struct GridleapPoint at, struct GridleapPoint goal);
    // Passed to each. It must last as long as the search or the field.
    void *user;
} GridleapCallbacks;

// How to search. Start from gridleap_default_options(); a NULL pointer to options means the same.
typedef struct GridleapOptions {
    // NULL or "auto", "astar", "dijkstra", "bfs", "dfs", "jps" or "theta".
    const char *algorithm;
    // NULL or "auto", "manhattan", "euclidean", "chebyshev" or "octile".
    const char *heuristic;
    // If no goal can be reached, goes as close as it can.
    bool nearest;
    // Straightens the path into lines at any angle.
    bool smooth;
    // Searches even for a goal that is known to be cut off.
    bool exhaustive;
    // Keeps what each slice does for gridleap_finder_events.
    bool observe;
    // The side of the unit, which is placed by its first cell.
    uint32_t unit_size;
    // Stops within this distance of a goal. A range is widened by it.
    double within;
    // Accepts no dearer path.
    double max_cost;
    // Accepts no longer path.
    uint64_t max_steps;
    // Gives up after expanding this many nodes.
    uint64_t max_expansions;
    struct GridleapCallbacks callbacks;
    // NULL, or options that were set by name. A field above that is not at its default wins.
    const struct GridleapNamedOptions *named;
    // NULL, or the goals of a search or a field, which is then given no others.
    const struct GridleapCellSet *goal_set;
    // NULL, or cells that are walls for this call only. The start counts as open.
    const struct GridleapCellSet *avoid;
    uint64_t reserved[2];
} GridleapOptions;

// One custom move. Zero every field that you do not need.
typedef struct GridleapOffset {
    // Where it leads, from the cell that it starts in.
    struct GridleapPoint to;
    // 0 for its length.
    double cost;
    // Tests only the cell that it lands on.
    bool leap;
    // Makes it a leap that passes the corner of the two `flanks`, to which the corner rule applies.
    bool between;
    struct GridleapPoint flanks[2];
    // Which list it is in, where `alternate` or `choose_moves` picks a list for each cell.
    uint32_t list;
    uint64_t reserved[2];
} GridleapOffset;

// A body that stands on the ground, among voxels or seen from the side. Start from gridleap_default_walker().
typedef struct GridleapWalker {
    // The cells that the body covers, from the feet up.
    int32_t height;
    // How much higher a move may land.
    int32_t climb;
    // How much lower a move may land.
    int32_t drop;
    // How many columns a jump may pass over.
    int32_t gap;
    // "x", "y", "z", "-x", "-y" or "-z". NULL is "z" among voxels, and "-y" on a flat map.
    const char *up;
    // The kinds of cell in which it stands without ground, and may move one cell up or down.
    const uint8_t *ladders;
    size_t ladder_count;
    uint64_t reserved[4];
} GridleapWalker;

// A way of moving. Zero every field that you do not need.
typedef struct GridleapMovement {
    // "4", "8", "6", "18", "26", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q", "hex-axial" or "knight".
    const char *moves;
    // "avoid" (the default), "cut" or "tunnel".
    const char *corners;
    // Custom moves, in place of `moves`.
    const struct GridleapOffset *offsets;
    size_t offset_count;
    // "x", "y" or "z": cells that are even along this axis use list 0 of the offsets, the others list 1.
    const char *alternate;
    // The costs of a straight and a diagonal step, such as 10 and 14. Give both or neither.
    double straight_cost;
    double diagonal_cost;
    // Multiplies every move, as by 0.5 or 5.
    double step_size;
    // NULL, or a body that stands on the ground. `moves` is then "4" or "8".
    const struct GridleapWalker *walker;
    uint64_t reserved[7];
} GridleapMovement;

// How to build an index. Zero every field that you do not need.
typedef struct GridleapIndexOptions {
    // The most bytes that it may hold.
    size_t max_bytes;
    // The most work for each kind of index tried, in steps of about a nanosecond.
    uint64_t max_work;
    // The most threads to use; 0 for every core.
    size_t threads;
    // Is told the fraction done, as it grows to 1.
    void (*progress)(void *user, double done);
    void *user;
    // Stops the building.
    const struct GridleapCancelFlag *cancel;
    uint64_t reserved[4];
} GridleapIndexOptions;

// A value in a map file, such as a symbol or a tile id, that is open at a cost.
typedef struct GridleapTerrain {
    const char *value;
    double cost;
} GridleapTerrain;

// A value in a map file whose cells get a kind. They are open unless `walls` names the value.
typedef struct GridleapValueKind {
    const char *value;
    // From 0 to 255.
    uint32_t kind;
} GridleapValueKind;

// Which part of a file to read, and what its values mean. Zero every field that you do not need.
typedef struct GridleapFileOptions {
    // "text", "csv", "movingai", "tiled", "ldtk", "png" or "vox", if the name and bytes suggest another.
    const char *format;
    // The Tiled or LDtk layer.
    const char *layer;
    // The LDtk level, or the frame of a MagicaVoxel animation.
    const char *level;
    // The values that are open, the rest being walls.
    const char *const *walkable;
    size_t walkable_count;
    // The values that are walls, the rest being open.
    const char *const *walls;
    size_t wall_count;
    const struct GridleapTerrain *costs;
    size_t cost_count;
    // Reads a picture's greys as costs: white is 1, the darkest grey is this, and black is a wall.
    double grey_cost;
    // The path of the Tiled or LDtk project that the map belongs to.
    const char *project;
    const struct GridleapValueKind *kinds;
    size_t kind_count;
    uint64_t reserved[5];
} GridleapFileOptions;

// What multiplies the cost of the cells of one kind.
typedef struct GridleapKindCost {
    // From 0 to 255.
    uint32_t kind;
    // From 0.01 to 10,000, or GRIDLEAP_WALL.
    double factor;
} GridleapKindCost;

// One way of getting about on a map. Zero every field that you do not need.
typedef struct GridleapProfileSettings {
    // Kinds that are not listed keep their costs.
    const struct GridleapKindCost *costs;
    size_t cost_count;
    // The way of moving, or NULL for the map's. If it names no moves or offsets, the map's stay.
    const struct GridleapMovement *movement;
    // The unit's width, height and depth. A width alone gives a square, or a cube among voxels.
    uint32_t unit_size[3];
    // In place of a size, the cells that the unit covers, as offsets from its position; axial ones on hexes.
    const struct GridleapPoint *footprint;
    size_t footprint_count;
    uint64_t reserved[8];
} GridleapProfileSettings;

// The chunks of a world. Zero every field that you do not need.
typedef struct GridleapChunkSettings {
    // Writes the kind of each of a chunk's `count` cells, x varying fastest, then y, and returns 1. It returns 0 for a chunk
    // that is not loaded, which is a wall, or -1 to fail. A chunk's number is its first cell divided by `size`. The world
    // keeps each answer until that chunk is marked as changed. It is passed the world's `user`.
    int32_t (*load)(void *user, struct GridleapPoint chunk, uint8_t *kinds, size_t count);
    // A chunk's width, height and depth. The depth of a flat one is 0.
    uint32_t size[3];
    // What the cells of each kind cost, or GRIDLEAP_WALL. Kinds that are not listed are open and cost 1.
    const struct GridleapKindCost *costs;
    size_t cost_count;
    uint64_t reserved[4];
} GridleapChunkSettings;

// Cells that the game keeps itself. Zero every field that you do not need.
typedef struct GridleapWorldSettings {
    // Returns a cell's cost or GRIDLEAP_WALL, or NAN to fail. A search asks for each cell at most once.
    double (*cell)(void *user, struct GridleapPoint at);
    // Passed to `cell`. It must last as long as the world.
    void *user;
    // Whether the cells are voxels.
    bool voxels;
    // Whether the world ends at the box between two `corners`. In an endless world, a search gives up
    // after a million expansions unless it sets a limit.
    bool bounded;
    struct GridleapPoint corners[2];
    // The least that a cell costs. If it is 0, every open cell must be GRIDLEAP_FLOOR.
    double cheapest;
    // The way of moving, or NULL for the default.
    const struct GridleapMovement *movement;
    // NULL, or how to hand over whole chunks, in place of `cell`.
    const struct GridleapChunkSettings *chunks;
    uint64_t reserved[7];
} GridleapWorldSettings;

// The answer to a search. It owns its paths: call gridleap_outcome_clear before dropping or reusing
// it. To keep a path, take the pointer and set the field to NULL.
typedef struct GridleapOutcome {
    GridleapStatus status;
    // Whether the algorithm and heuristic promise that no path of steps is cheaper.
    bool shortest;
    // NULL unless the status is FOUND or NEAREST.
    struct GridleapPath *path;
    // When a limit ends a search with `nearest`, the way to the closest cell seen; otherwise NULL.
    struct GridleapPath *partial;
    // The cost of `path`, or infinity if the search ended without one.
    double cost;
    // How many nodes were expanded.
    uint64_t expanded;
    // The name of the engine that answered.
    char engine[16];
    // Why no goal was reached: "goal-blocked", "cut-off", "no-goals", "max-expansions", "max-cost",
    // "max-steps", or else "".
    char reason[24];
    // The reason as a phrase.
    char explanation[64];
    // The goal that was reached, if the status is FOUND.
    struct GridleapPoint goal;
    // With "points_per_round", how many rounds `path` or `partial` takes; otherwise 0.
    uint64_t rounds;
    uint64_t reserved[5];
} GridleapOutcome;

// One thing that a search did.
typedef struct GridleapEvent {
    GridleapEventKind kind;
    struct GridleapPoint at;
    // The cell that it was reached from; the start's is itself.
    struct GridleapPoint parent;
    // The cost from the start.
    double g;
    // The estimate of the cost that remains.
    double h;
} GridleapEvent;

// Facts about a path.
typedef struct GridleapPathInfo {
    // The sum of the steps' costs.
    double cost;
    // The distance travelled, in cells.
    double length;
    // How many cells gridleap_path_cells gives.
    size_t cells;
    // How many cells gridleap_path_waypoints gives.
    size_t waypoints;
    // Whether it has lines at any angle, so that a unit should go from waypoint to waypoint.
    bool any_angle;
    // Whether its steps can end inside cells, so that a unit should use gridleap_path_positions.
    bool fractional;
    uint64_t reserved[4];
} GridleapPathInfo;

// An exact place, which lies in the cell of its coordinates rounded down.
typedef struct GridleapPosition {
    double x;
    double y;
    double z;
} GridleapPosition;

// What a field says of one cell.
typedef struct GridleapReached {
    struct GridleapPoint cell;
    // The cell one step closer to a goal or, in a range, to the start; `cell` itself if there is none.
    struct GridleapPoint next;
    // The cost from the start, or to the cheapest goal; GRIDLEAP_WALL if out of reach.
    double cost;
} GridleapReached;

// One unit of a crowd.
typedef struct GridleapUnit {
    struct GridleapPoint at;
    GridleapUnitStatus status;
} GridleapUnit;

// How to plan a crowd. Zero every field that you do not need.
typedef struct GridleapPlanSettings {
    // How much work to spend on a cheaper plan, from 0 to 10,000. With 0 it is the first that is found.
    uint32_t effort;
    uint64_t reserved[8];
} GridleapPlanSettings;

// Facts about a plan.
typedef struct GridleapPlanInfo {
    bool solved;
    // The sum of the ticks at which each unit arrives for the last time.
    uint64_t cost;
    // The sum of the fewest ticks that each unit would take alone.
    uint64_t lower_bound;
    // Why it is not solved: "goal-blocked", "cut-off", "impossible", "max-effort", or else "".
    char reason[24];
    // The reason as a phrase.
    char explanation[64];
    uint64_t reserved[8];
} GridleapPlanInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed. The text is valid until the next one fails.
const char *gridleap_message(void);

// The library's version, such as "1.2.3".
const char *gridleap_version(void);

// Makes a map with no walls. `depth` is 0 for a flat map. Moves are 8-way, or 26-way on voxels.
GridleapError gridleap_map_new(uint32_t width, uint32_t height, uint32_t depth, struct GridleapMap **map);

// Makes a map of its own with the same cells and rules.
GridleapError gridleap_map_copy(const struct GridleapMap *map, struct GridleapMap **copy);

// Frees a map, a profile or a world.
void gridleap_map_free(struct GridleapMap *map);

// Tells a map's bounds and more.
GridleapError gridleap_map_info(const struct GridleapMap *map, struct GridleapMapInfo *info);

// Tells whether edits have slowed the index so much that preparing again would pay.
GridleapError gridleap_map_is_index_stale(const struct GridleapMap *map, bool *stale);

// Tells the cost of entering a cell, or GRIDLEAP_WALL. For a profile, that is what its unit pays there.
GridleapError gridleap_map_get(const struct GridleapMap *map, struct GridleapPoint cell, double *cost);

// Counts the separate regions of open cells. It fails with custom moves or anything one-way.
GridleapError gridleap_map_regions(const struct GridleapMap *map, size_t *count);

// Lists every thin wall, one-way edge and portal.
GridleapError gridleap_map_links(const struct GridleapMap *map,
                                 struct GridleapLink *buffer,
                                 size_t capacity,
                                 size_t *count);

// Builds now the tables that the first search would build. No answer depends on it.
GridleapError gridleap_map_warm_up(const struct GridleapMap *map);

// The same for the searches that have these options, whose unit size or footprint needs tables of its own.
GridleapError gridleap_map_warm_up_for(const struct GridleapMap *map, const struct GridleapOptions *options);

// Makes a cell GRIDLEAP_WALL, GRIDLEAP_FLOOR, or open ground that costs from 0.01 to 10,000.
GridleapError gridleap_map_set(struct GridleapMap *map, struct GridleapPoint at, double cost);

// Closes or opens a cell, like a door: it keeps its cost while it is closed.
GridleapError gridleap_map_set_open(struct GridleapMap *map, struct GridleapPoint at, bool open);

// Sets every cell of the box between two corners, both included.
GridleapError gridleap_map_fill(struct GridleapMap *map,
                                struct GridleapPoint corner,
                                struct GridleapPoint opposite,
                                double cost);

// Sets the box between two corners from arrays of `count` cells, in which x varies fastest, then y.
//
// A cell is a wall where `open` is 0 or its cost is GRIDLEAP_WALL. One of the arrays may be NULL.
GridleapError gridleap_map_paint(struct GridleapMap *map,
                                 struct GridleapPoint corner,
                                 struct GridleapPoint opposite,
                                 const uint8_t *open,
                                 const double *costs,
                                 size_t count);

// Makes the edge between two cells that share a side a "wall", "one-way" from `from` to `to`, or "open".
GridleapError gridleap_map_set_edge(struct GridleapMap *map,
                                    struct GridleapPoint from,
                                    struct GridleapPoint to,
                                    const char *kind);

// Adds a one-way portal or changes its cost. GRIDLEAP_WALL removes it.
GridleapError gridleap_map_set_portal(struct GridleapMap *map,
                                      struct GridleapPoint from,
                                      struct GridleapPoint to,
                                      double cost);

// Replaces the way of moving. The next search rebuilds the map's tables, so keep a profile
// for each way in regular use.
GridleapError gridleap_map_set_movement(struct GridleapMap *map, const struct GridleapMovement *movement);

// Makes the map wrap around along these axes alone, such as "x", "xy" or "".
GridleapError gridleap_map_set_wrap(struct GridleapMap *map, const char *axes);

// Numbers the cells from `origin`. Call it before setting any edge or portal.
GridleapError gridleap_map_set_origin(struct GridleapMap *map, struct GridleapPoint origin);

// Builds an index that makes the same exact searches many times faster. Edits slow it down, but it stays
// exact. This counts as an edit itself. gridleap_map_info tells whether one fitted. `options` may be NULL.
GridleapError gridleap_map_prepare(struct GridleapMap *map, const struct GridleapIndexOptions *options);

// Does about `work` nanoseconds' worth of gridleap_map_prepare, and tells whether that finished the index.
// The map can be searched and edited between the calls.
GridleapError gridleap_map_prepare_slice(struct GridleapMap *map,
                                         uint64_t work,
                                         const struct GridleapIndexOptions *options,
                                         bool *finished);

// Reads a text, CSV, PNG, Tiled, LDtk, MagicaVoxel or Moving AI file. `options` may be NULL.
GridleapError gridleap_map_load(const char *path, const struct GridleapFileOptions *options, struct GridleapMap **map);

// Reads the `size` bytes of such a file. In a text map, "." is open and "#" is a wall. `options` may be NULL.
GridleapError gridleap_map_read(const void *bytes,
                                size_t size,
                                const struct GridleapFileOptions *options,
                                struct GridleapMap **map);

// Lists the cells that the map's file marked with the `symbol` 'S' or 'E'.
GridleapError gridleap_map_marks(const struct GridleapMap *map,
                                 char symbol,
                                 struct GridleapPoint *buffer,
                                 size_t capacity,
                                 size_t *count);

// Tells what was skipped or assumed in reading the map's file, a line each. The text lasts as long as the map.
GridleapError gridleap_map_notes(const struct GridleapMap *map, const char **notes);

// Tells a cell's kind, which is 0 unless it was set.
GridleapError gridleap_map_kind(const struct GridleapMap *map, struct GridleapPoint cell, uint8_t *kind);

// Lists the kind of every cell of the map, x varying fastest, then y.
GridleapError gridleap_map_kinds(const struct GridleapMap *map, uint8_t *buffer, size_t capacity, size_t *count);

// Gives a cell a kind from 0 to 255, such as water or one team's door. No other edit changes a kind.
GridleapError gridleap_map_set_kind(struct GridleapMap *map, struct GridleapPoint at, uint32_t kind);

// Gives a kind to every cell of the box between two corners, both included.
GridleapError gridleap_map_fill_kind(struct GridleapMap *map,
                                     struct GridleapPoint corner,
                                     struct GridleapPoint opposite,
                                     uint32_t kind);

// Sets the kinds of the box between two corners from an array of `count`, in which x varies fastest, then y.
GridleapError gridleap_map_paint_kinds(struct GridleapMap *map,
                                       struct GridleapPoint corner,
                                       struct GridleapPoint opposite,
                                       const uint8_t *kinds,
                                       size_t count);

// Makes a profile, which is searched, read, prepared and freed as a map is. It shares the map's cells, keeps
// them alive, and sees each edit at once. Edits go through the map's own handle.
GridleapError gridleap_profile_new(const struct GridleapMap *map,
                                   const struct GridleapProfileSettings *settings,
                                   struct GridleapMap **profile);

// A walker who is 2 cells tall, climbs 1, drops 3 and does not jump.
struct GridleapWalker gridleap_default_walker(void);

// Lists what to do from each of gridleap_path_positions to the next.
GridleapError gridleap_path_actions(const struct GridleapPath *path,
                                    GridleapAction *buffer,
                                    size_t capacity,
                                    size_t *count);

// Makes a world, which is searched and freed as a map is, but not edited.
GridleapError gridleap_world_new(const struct GridleapWorldSettings *settings, struct GridleapMap **world);

// Says that a world's cells have changed, so that paused searches start again and fields are worked out anew.
GridleapError gridleap_world_mark_changed(struct GridleapMap *world);

// Says that one chunk of a world has changed, or has been loaded or unloaded. It is asked for again when it is needed.
GridleapError gridleap_world_mark_chunk_changed(struct GridleapMap *world, struct GridleapPoint chunk);

// Makes a flag that is not raised, for gridleap_finder_set_cancel_flag or GridleapIndexOptions.
struct GridleapCancelFlag *gridleap_cancel_flag_new(void);

// Raises or lowers a flag. It stays as it was set.
GridleapError gridleap_cancel_flag_set(const struct GridleapCancelFlag *flag, bool raised);

// Frees a flag.
void gridleap_cancel_flag_free(struct GridleapCancelFlag *flag);

// Makes an empty set.
struct GridleapCellSet *gridleap_cell_set_new(void);

// Frees a set. A paused search or a field keeps the cells that it began with.
void gridleap_cell_set_free(struct GridleapCellSet *set);

// Adds `count` cells, up to any that is past the limit on coordinates.
GridleapError gridleap_cell_set_add(struct GridleapCellSet *set, const struct GridleapPoint *cells, size_t count);

// Removes those of `count` cells that are in the set.
GridleapError gridleap_cell_set_remove(struct GridleapCellSet *set, const struct GridleapPoint *cells, size_t count);

// Removes every cell.
GridleapError gridleap_cell_set_clear(struct GridleapCellSet *set);

// Tells whether a cell is in the set.
GridleapError gridleap_cell_set_contains(const struct GridleapCellSet *set, struct GridleapPoint cell, bool *found);

// Lists the cells, row by row.
GridleapError gridleap_cell_set_cells(const struct GridleapCellSet *set,
                                      struct GridleapPoint *buffer,
                                      size_t capacity,
                                      size_t *count);

// Makes a set of options that are all at their defaults.
struct GridleapNamedOptions *gridleap_named_new(void);

// Frees a set of options.
void gridleap_named_free(struct GridleapNamedOptions *named);

// Sets an option that is true or false.
GridleapError gridleap_named_flag(struct GridleapNamedOptions *named, const char *name, bool on);

// Sets an option that is a number.
GridleapError gridleap_named_number(struct GridleapNamedOptions *named, const char *name, double number);

// Sets an option that is several numbers, such as the width and height of "unit_size".
GridleapError gridleap_named_numbers(struct GridleapNamedOptions *named,
                                     const char *name,
                                     const double *numbers,
                                     size_t count);

// Sets an option that is a choice.
GridleapError gridleap_named_text(struct GridleapNamedOptions *named, const char *name, const char *text);

// Sets an option that is a list of cells, with a number for each unless `costs` is NULL. They are copied.
// Those are "avoid" and "footprint", and with numbers "extra_costs".
GridleapError gridleap_named_cells(struct GridleapNamedOptions *named,
                                   const char *name,
                                   const struct GridleapPoint *cells,
                                   const double *costs,
                                   size_t count);

// Sets an option that is a function of one cell or two, which returns NAN to fail. The function "goal"
// returns 1 for a cell that is a goal and 0 for any other, and the search is then given no goals.
GridleapError gridleap_named_function(struct GridleapNamedOptions *named,
                                      const char *name,
                                      double (*function)(void *user, const struct GridleapPoint *cells),
                                      void *user);

// The options for a shortest path of a one-cell unit, with no limits.
struct GridleapOptions gridleap_default_options(void);

// Makes a finder, which holds almost no memory until it is used.
struct GridleapFinder *gridleap_finder_new(void);

// Frees a finder, and any search that is paused in it.
void gridleap_finder_free(struct GridleapFinder *finder);

// Lets a flag stop this finder's long calls, or with NULL lets none. The flag may be freed at any time.
GridleapError gridleap_finder_set_cancel_flag(struct GridleapFinder *finder, const struct GridleapCancelFlag *flag);

// Finds a path from `start` to the cheapest of the goals. `options` may be NULL.
GridleapError gridleap_find(struct GridleapFinder *finder,
                            const struct GridleapMap *map,
                            struct GridleapPoint start,
                            const struct GridleapPoint *goals,
                            size_t goal_count,
                            const struct GridleapOptions *options,
                            struct GridleapOutcome *outcome);

// Tells the cost that gridleap_find would give, or GRIDLEAP_WALL. On a prepared map it is faster, as it
// builds no path.
GridleapError gridleap_distance(struct GridleapFinder *finder,
                                const struct GridleapMap *map,
                                struct GridleapPoint start,
                                const struct GridleapPoint *goals,
                                size_t goal_count,
                                const struct GridleapOptions *options,
                                double *cost);

// Begins the search that gridleap_find does, for gridleap_advance to carry out. It replaces the search
// that is paused in the finder; no other call does.
GridleapError gridleap_start(struct GridleapFinder *finder,
                             const struct GridleapMap *map,
                             struct GridleapPoint start,
                             const struct GridleapPoint *goals,
                             size_t goal_count,
                             const struct GridleapOptions *options);

// Expands up to `budget` nodes of the paused search. Its status is UNFINISHED until it has ended.
// The map may be edited between slices, and the outcome is for the map as it is at the end.
GridleapError gridleap_advance(struct GridleapFinder *finder,
                               const struct GridleapMap *map,
                               uint64_t budget,
                               struct GridleapOutcome *outcome);

// Tells how often edits have made the search of the last gridleap_start start again.
GridleapError gridleap_finder_restarts(struct GridleapFinder *finder, uint32_t *restarts);

// Lists what the last gridleap_advance or gridleap_find did, if its options said `observe`.
GridleapError gridleap_finder_events(struct GridleapFinder *finder,
                                     struct GridleapEvent *buffer,
                                     size_t capacity,
                                     size_t *count);

// Finds a path from each of `count` starts to the goal in the same place, on up to `threads`
// threads, or on every core if that is 0. If any query is bad, there are no outcomes.
GridleapError gridleap_find_many(struct GridleapFinder *finder,
                                 const struct GridleapMap *map,
                                 const struct GridleapPoint *starts,
                                 const struct GridleapPoint *goals,
                                 size_t count,
                                 const struct GridleapOptions *options,
                                 size_t threads,
                                 struct GridleapOutcome *outcomes);

// Tells whether any path leads from one cell to another for a unit of this size. With built-in moves
// and nothing one-way it takes constant time. `callbacks` may be NULL.
GridleapError gridleap_is_connected(struct GridleapFinder *finder,
                                    const struct GridleapMap *map,
                                    struct GridleapPoint from,
                                    struct GridleapPoint to,
                                    uint32_t unit_size,
                                    const struct GridleapCallbacks *callbacks,
                                    bool *connected);

// The same with the unit's shape, the cells to avoid and the callbacks among `options`, which may be NULL.
GridleapError gridleap_is_connected_with(struct GridleapFinder *finder,
                                         const struct GridleapMap *map,
                                         struct GridleapPoint from,
                                         struct GridleapPoint to,
                                         const struct GridleapOptions *options,
                                         bool *connected);

// Frees an outcome's paths and zeroes it.
void gridleap_outcome_clear(struct GridleapOutcome *outcome);

// Tells a path's cost and the sizes of its lists.
GridleapError gridleap_path_info(const struct GridleapPath *path, struct GridleapPathInfo *info);

// Lists the cell of the start and of every step.
GridleapError gridleap_path_cells(const struct GridleapPath *path,
                                  struct GridleapPoint *buffer,
                                  size_t capacity,
                                  size_t *count);

// Lists both ends and every turn.
GridleapError gridleap_path_waypoints(const struct GridleapPath *path,
                                      struct GridleapPoint *buffer,
                                      size_t capacity,
                                      size_t *count);

// Lists exactly where a unit goes in turn: every step, or the waypoints of an any-angle path.
GridleapError gridleap_path_positions(const struct GridleapPath *path,
                                      struct GridleapPosition *buffer,
                                      size_t capacity,
                                      size_t *count);

// Lists the numbers that save a path. gridleap_path_from_words opens them, as does every other language.
GridleapError gridleap_path_to_words(const struct GridleapPath *path, int32_t *buffer, size_t capacity, size_t *count);

// Makes the path that these numbers saved, in this release or an earlier one.
GridleapError gridleap_path_from_words(const int32_t *words, size_t count, struct GridleapPath **path);

// Tells what a path costs as things are now, or GRIDLEAP_WALL if a step is no longer legal.
// `callbacks` may be NULL.
GridleapError gridleap_path_price(const struct GridleapPath *path,
                                  const struct GridleapMap *map,
                                  const struct GridleapCallbacks *callbacks,
                                  double *cost);

// Tells whether every step of a path after the first `walked` is still legal. Asked again without callbacks, it
// looks only at the edits made since, so each unit can ask in every frame. `callbacks` may be NULL.
GridleapError gridleap_path_is_open(const struct GridleapPath *path,
                                    size_t walked,
                                    const struct GridleapMap *map,
                                    const struct GridleapCallbacks *callbacks,
                                    bool *open);

// Makes what remains of a path after `walked` steps, at its cost as things are now, or gives NULL if a
// step of that is no longer legal. A line at any angle counts as one step. `callbacks` may be NULL.
GridleapError gridleap_path_rest(const struct GridleapPath *path,
                                 size_t walked,
                                 const struct GridleapMap *map,
                                 const struct GridleapCallbacks *callbacks,
                                 struct GridleapPath **rest);

// Turns a path round. With anything one-way, gridleap_path_price tells whether it is still legal.
GridleapError gridleap_path_reverse(struct GridleapPath *path);

// Makes the path that follows `first` and then `second`, which must start where `first` ends.
GridleapError gridleap_path_join(const struct GridleapPath *first,
                                 const struct GridleapPath *second,
                                 struct GridleapPath **joined);

// Frees a path that no outcome holds.
void gridleap_path_free(struct GridleapPath *path);

// Tells whether a unit of this size can follow the straight line between two cells.
GridleapError gridleap_line_of_sight(const struct GridleapMap *map,
                                     struct GridleapPoint from,
                                     struct GridleapPoint to,
                                     uint32_t unit_size,
                                     bool *clear);

// Makes the range of cells that can be reached from `start` for at most `budget`. `options` may be NULL.
GridleapError gridleap_range_new(struct GridleapFinder *finder,
                                 const struct GridleapMap *map,
                                 struct GridleapPoint start,
                                 double budget,
                                 const struct GridleapOptions *options,
                                 struct GridleapField **field);

// Makes the field of costs and directions from every cell to the cheapest goal. `options` may be NULL.
// The named option "values" gives each goal a starting value, and "deferred" leaves the work to gridleap_field_advance.
GridleapError gridleap_field_new(struct GridleapFinder *finder,
                                 const struct GridleapMap *map,
                                 const struct GridleapPoint *goals,
                                 size_t goal_count,
                                 const struct GridleapOptions *options,
                                 struct GridleapField **field);

// Frees a range or a field.
void gridleap_field_free(struct GridleapField *field);

// Adds a goal with a starting value, or changes the value of one.
GridleapError gridleap_field_add_goal(const struct GridleapField *field,
                                      const struct GridleapMap *map,
                                      struct GridleapPoint cell,
                                      double value);

// Removes a goal, if there is one.
GridleapError gridleap_field_remove_goal(const struct GridleapField *field,
                                         const struct GridleapMap *map,
                                         struct GridleapPoint cell);

// Works on up to `budget` cells of a deferred field or of a repair, and tells whether the field is now current.
GridleapError gridleap_field_advance(const struct GridleapField *field,
                                     const struct GridleapMap *map,
                                     uint64_t budget,
                                     bool *current);

// Tells whether a question would find no work left to do.
GridleapError gridleap_field_is_current(const struct GridleapField *field,
                                        const struct GridleapMap *map,
                                        bool *current);

// Tells one cell's cost and next step.
GridleapError gridleap_field_get(const struct GridleapField *field,
                                 const struct GridleapMap *map,
                                 struct GridleapPoint cell,
                                 struct GridleapReached *reached);

// Makes the path from the start to a cell, or from a cell to the cheapest goal; NULL if out of reach.
GridleapError gridleap_field_path(const struct GridleapField *field,
                                  const struct GridleapMap *map,
                                  struct GridleapPoint cell,
                                  struct GridleapPath **path);

// Lists the cells in reach. Time follows their number, not the map's size.
GridleapError gridleap_field_cells(const struct GridleapField *field,
                                   const struct GridleapMap *map,
                                   struct GridleapReached *buffer,
                                   size_t capacity,
                                   size_t *count);

// Lists the cost of every cell of the map, x varying fastest, then y; GRIDLEAP_WALL if out of reach.
GridleapError gridleap_field_costs(const struct GridleapField *field,
                                   const struct GridleapMap *map,
                                   double *buffer,
                                   size_t capacity,
                                   size_t *count);

// Makes an empty crowd on a map, or on the map of a profile. The map may be edited between calls.
GridleapError gridleap_crowd_new(const struct GridleapMap *map, struct GridleapCrowd **crowd);

// Frees a crowd.
void gridleap_crowd_free(struct GridleapCrowd *crowd);

// Adds a unit that moves as `map` says, which is the crowd's map or any profile of it. It gets the lowest number
// that is not in use, and keeps to this cell until it is sent.
GridleapError gridleap_crowd_add(struct GridleapCrowd *crowd,
                                 const struct GridleapMap *map,
                                 struct GridleapPoint cell,
                                 uint32_t *unit);

// Takes a unit out. A later one may get its number.
GridleapError gridleap_crowd_remove(struct GridleapCrowd *crowd, uint32_t unit);

// Sends units to one goal, around which they end in distinct cells, or each to its own of as many goals.
GridleapError gridleap_crowd_send(struct GridleapCrowd *crowd,
                                  const uint32_t *units,
                                  size_t unit_count,
                                  const struct GridleapPoint *goals,
                                  size_t goal_count);

// Moves every unit by at most one step, and counts those that have yet to come to rest.
GridleapError gridleap_crowd_step(struct GridleapCrowd *crowd, const struct GridleapMap *map, size_t *moving);

// Tells one unit's position and status.
GridleapError gridleap_crowd_get(const struct GridleapCrowd *crowd, uint32_t unit, struct GridleapUnit *state);

// Lists each unit's position and status, by number. A number that is not in use is ABSENT.
GridleapError gridleap_crowd_positions(const struct GridleapCrowd *crowd,
                                       struct GridleapUnit *buffer,
                                       size_t capacity,
                                       size_t *count);

// Tells which unit covers a cell, or -1.
GridleapError gridleap_crowd_unit_at(const struct GridleapCrowd *crowd, struct GridleapPoint cell, int64_t *unit);

// Plans for a unit at each start, with one goal for each or one for all. The finder's flag can cancel it.
// `settings` may be NULL.
GridleapError gridleap_plan_crowd(struct GridleapFinder *finder,
                                  const struct GridleapMap *map,
                                  const struct GridleapPoint *starts,
                                  size_t start_count,
                                  const struct GridleapPoint *goals,
                                  size_t goal_count,
                                  const struct GridleapPlanSettings *settings,
                                  struct GridleapPlan **plan);

// Frees a plan.
void gridleap_plan_free(struct GridleapPlan *plan);

// Tells whether a plan is solved, and at what cost.
GridleapError gridleap_plan_info(const struct GridleapPlan *plan, struct GridleapPlanInfo *info);

// Lists a unit's position at each tick from 0. It stays at the last one.
GridleapError gridleap_plan_path(const struct GridleapPlan *plan,
                                 uint32_t unit,
                                 struct GridleapPoint *buffer,
                                 size_t capacity,
                                 size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GRIDLEAP_H */
