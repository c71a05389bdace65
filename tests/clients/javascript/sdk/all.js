// Runs every check of the SDK in one process: STOLIK_URL=… CLIENT_ID=… ID_TOKEN=… node sdk/all.js

import "./auth.js";
import "./people.js";
import "./portable.js";
import "./requests.js";
import "./streams.js";
