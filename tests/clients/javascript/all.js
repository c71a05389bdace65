// Runs every check in one process: STOLIK_URL=… UNRELIABLE_URL=… node all.js

import "./apollo.js";
import "./dist/generators.js";
import "./guide.js";
import "./polyfill.js";
import "./relay.js";
