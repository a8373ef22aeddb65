/* A module that limits Lua's memory as a host's allocator does. require 'quota' gives quota(count), after
 * which only that many allocations succeed, and quota(), which lifts the limit. */

#include <lauxlib.h>

static lua_Alloc unlimited;
static lua_Integer allocations_left;

static void *limited(void *state, void *block, size_t old_size, size_t new_size) {
    int grows = new_size > (block ? old_size : 0);
    return grows && allocations_left-- <= 0 ? NULL : unlimited(state, block, old_size, new_size);
}

static int quota(lua_State *lua) {
    void *state;
    lua_getallocf(lua, &state);
    allocations_left = luaL_optinteger(lua, 1, 0);
    lua_setallocf(lua, lua_isnoneornil(lua, 1) ? unlimited : limited, state);
    return 0;
}

int luaopen_quota(lua_State *lua) {
    unlimited = lua_getallocf(lua, NULL);
    lua_pushcfunction(lua, quota);
    return 1;
}
