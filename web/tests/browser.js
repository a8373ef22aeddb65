import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { preview } from "vite";

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const BROWSERS = {
  chromium: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--no-sandbox", "--lang=en-US"],
  },
  firefox: { browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") },
};

export const launch = (name) => puppeteer.launch({ ...BROWSERS[name], timeout: 120_000 });

/** Serves a folder: by default, the built page. `/blank` is an empty page, and a request for which `isLost` holds gets an error. */
export async function serve({ folder = "../dist", isLost = () => false } = {}) {
  function intercept({ url }, response, next) {
    if (url === "/blank") response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
    else if (isLost(url)) response.writeHead(404).end();
    else next();
  }
  const server = await preview({
    configFile: false,
    plugins: [{ configurePreviewServer: ({ middlewares }) => void middlewares.use(intercept) }],
    build: { outDir: join(import.meta.dirname, folder) },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
