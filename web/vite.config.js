export default {
  base: "./",
  // The package is linked from the checkout rather than installed.
  server: { fs: { allow: [".", "../bindings/wasm"] } },
};
