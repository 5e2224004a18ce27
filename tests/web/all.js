// One process runs every test, so that Chromium starts once.

import "./model.test.js";
import "./play.test.js";
import "./analysis.test.js";
import "./puzzles.test.js";
import "./connection.test.js";
import "./access.test.js";
