std = "min"
max_line_length = 120
include_files = { "bindings/lua/**/*.lua", "*.rockspec", ".luacheckrc" }
files["bindings/lua/demo"] = { std = "+love" }
files["bindings/lua/tests/love_main.lua"] = { std = "+love" }
