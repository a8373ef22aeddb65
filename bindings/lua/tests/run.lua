-- Runs the tests against the jumper modules that package.path leads to.
-- Usage: lua bindings/lua/tests/run.lua [NAME...]

local here = arg[0]:match('^(.-)run%.lua$')
package.path = here .. '?.lua;' .. package.path

local T = require 'harness'
T.folder, T.json = here, require 'dkjson'

-- Games use guards like this one, so nothing may read or write an undeclared global.
setmetatable(_G, {
  __index = function(_, name) error('read the global ' .. name, 2) end,
  __newindex = function(_, name) error('wrote the global ' .. name, 2) end,
})

local all = {
  'jumper_grid', 'jumper_path', 'jumper_pathfinder', 'jumper_callbacks', 'random_maps', 'library', 'profiles', 'cases',
  'walkers', 'crowds', 'change',
}
for _, name in ipairs(arg[1] and arg or all) do dofile(here .. name .. '.lua') end

local jit = rawget(_G, 'jit')
print(('%s: %d passed, %d failed'):format(jit and jit.version or _VERSION, T.passed, T.failed))
os.exit(T.failed == 0 and 0 or 1)
