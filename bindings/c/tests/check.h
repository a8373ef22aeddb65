// What the C tests share.
#include <gridleap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void expect(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s (last message: %s)\n", file, line, what, gridleap_message());
    exit(1);
}

#define CHECK(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == GRIDLEAP_ERROR_NONE)
#define FAILS(error, words, call) CHECK((call) == GRIDLEAP_ERROR_##error && strstr(gridleap_message(), words))
#define AT(x, y) ((GridleapPoint){x, y, 0})

static inline bool same(GridleapPoint a, GridleapPoint b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

// A number below `limit`, from a sequence that is the same everywhere.
static inline int32_t roll(uint64_t *state, int32_t limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (int32_t)((*state >> 33) % (uint64_t)limit);
}
