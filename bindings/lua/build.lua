-- Builds gridleap for the Lua that runs this script, as a folder that a game can copy.
-- Run it from the project's root: lua bindings/lua/build.lua [FOLDER]
-- GRIDLEAP_PROFILE names a Cargo profile other than release.

local folder = arg[1] or 'target/lua/jumper'
local profile = os.getenv('GRIDLEAP_PROFILE') or 'release'
local target = os.getenv('CARGO_TARGET_DIR') or 'target'
local windows = package.config:sub(1, 1) == '\\'

local function run(command)
  local status = os.execute(command)
  if status ~= true and status ~= 0 then error('failed: ' .. command, 0) end
end

local function read(path)
  local file = io.open(path, 'rb')
  if not file then return nil end
  local bytes = file:read('*a')
  file:close()
  return bytes
end

local function write(name, bytes)
  -- Writing over a library would crash a game that has it open.
  os.remove(folder .. '/' .. name)
  local file = assert(io.open(folder .. '/' .. name, 'wb'))
  assert(file:write(bytes))
  assert(file:close())
end

local rockspec = read('gridleap-dev-1.rockspec') or error("run this from the project's root", 0)

run(('cargo build --package gridleap-lua --profile %s --no-default-features --features lua%s%s')
  :format(profile, _VERSION:match('(%d)%.(%d)')))

if windows then
  run(('if not exist "%s\\core" mkdir "%s\\core"'):format(folder, folder))
else
  run(("mkdir -p -- '%s/core'"):format((folder:gsub("'", [['\'']]))))
end
for source, name in rockspec:gmatch('"(bindings/lua/jumper/(.-))"') do write(name, assert(read(source))) end

local built = ('%s/%s/'):format(target, profile == 'dev' and 'debug' or profile)
if windows then
  write('gridleap.dll', assert(read(built .. 'gridleap_lua.dll')))
else
  -- Lua looks for .so on macOS too.
  write('gridleap.so', assert(read(built .. 'libgridleap_lua.so') or read(built .. 'libgridleap_lua.dylib')))
end
print(('built %s for %s'):format(folder, _VERSION))
