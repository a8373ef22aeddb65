import { runIn } from "./suite.js";

await runIn("chromium");
