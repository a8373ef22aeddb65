-- Gives what `require 'gridleap'` does, from the library in this folder or else an installed one.

if type(package.loaded.gridleap) == 'table' then return package.loaded.gridleap end

local folder = debug.getinfo(1, 'S').source:match('^@(.-)[^/\\]*$') or ''
local love = rawget(_G, 'love')
local files = love and love.filesystem

local function exists(path)
  local file = io.open(path, 'rb')
  return file and file:close()
end

-- The system cannot load a library from inside a .love archive or a fused game.
local function unpacked(name)
  local bytes = files.read(folder .. name)
  -- A running game may have an older copy open, so each build gets its own name.
  local digest = require('love.data').hash('md5', bytes):gsub('.', function(c) return ('%02x'):format(c:byte()) end)
  local copy = digest .. '-' .. name
  if files.read(copy) ~= bytes then assert(files.write(copy, bytes)) end
  return files.getSaveDirectory() .. '/' .. copy
end

local function locate(name)
  local root = files and files.getRealDirectory(folder .. name)
  if root then
    local path = root .. '/' .. folder .. name
    return exists(path) and path or unpacked(name)
  end
  local path = (folder == '' and './' or folder) .. name
  return exists(path) and path
end

local problems = {}
for _, name in ipairs { 'gridleap.so', 'gridleap.dll', 'gridleap.dylib' } do
  local path = locate(name)
  if path then
    local open, problem = package.loadlib(path, 'luaopen_gridleap')
    if open then
      package.loaded.gridleap = open()
      return package.loaded.gridleap
    end
    problems[#problems + 1] = problem
  end
end

local installed, result = pcall(require, 'gridleap')
if installed then return result end
problems[#problems + 1] = result
error(("found no gridleap library for %s on this system, in '%s' or installed:\n%s")
  :format(_VERSION, folder, table.concat(problems, '\n')), 0)
