import { runIn } from "./suite.js";

await runIn("firefox");
