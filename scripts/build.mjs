// `npm run build`: every package, with its types.
import { build, install } from "./workspace.mjs";

install();
build("all");
