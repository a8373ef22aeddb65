rockspec_format = "3.0"
package = "gridleap"
version = "dev-1"
source = { url = "file://." }
description = {
  summary = "Fast, exact grid pathfinding for games, and a drop-in replacement for Jumper",
  detailed = "Run `luarocks make` at the root of a checkout. It needs Rust's cargo.",
  license = "MIT OR Apache-2.0",
}
dependencies = { "lua >= 5.1, < 5.6" }
build = {
  type = "command",
  build_command = '"$(LUA)" bindings/lua/build.lua target/lua/rock',
  copy_directories = {},
  install = {
    lib = { gridleap = "target/lua/rock/gridleap.so" },
    lua = {
      ["jumper.grid"] = "bindings/lua/jumper/grid.lua",
      ["jumper.gridleap"] = "bindings/lua/jumper/gridleap.lua",
      ["jumper.pathfinder"] = "bindings/lua/jumper/pathfinder.lua",
      ["jumper.core.heuristics"] = "bindings/lua/jumper/core/heuristics.lua",
      ["jumper.core.map"] = "bindings/lua/jumper/core/map.lua",
      ["jumper.core.node"] = "bindings/lua/jumper/core/node.lua",
      ["jumper.core.path"] = "bindings/lua/jumper/core/path.lua",
      ["jumper.core.search"] = "bindings/lua/jumper/core/search.lua",
      ["jumper.core.tiles"] = "bindings/lua/jumper/core/tiles.lua",
    },
  },
  platforms = {
    windows = { install = { lib = { gridleap = "target/lua/rock/gridleap.dll" } } },
  },
}
