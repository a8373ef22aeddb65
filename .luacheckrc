std = "min"
max_line_length = 120
include_files = { "bindings/lua/**/*.lua", "examples/*.lua", "*.rockspec", ".luacheckrc" }
files["bindings/lua/demo"] = { std = "+love" }
files["bindings/lua/tests/love_main.lua"] = { std = "+love" }
files["bindings/lua/types"] = { unused_args = false, ignore = { "241" } } -- Its classes are declared and never read.
