export default {
  base: "./",
  // The file readers are one script, which loads only when a file is opened.
  build: { chunkSizeWarningLimit: 1000 },
  worker: { format: "es" },
  // The package is linked from the checkout rather than installed.
  server: { fs: { allow: [".", "../bindings/wasm"] } },
};
