// @ts-check
// The forms that every game has and that their verbs do not describe in full.
import "./agenda.js";
import "./combat.js";
import "./effect.js";
import "./epidemic.js";
import "./gauges.js";
import "./harm.js";
import "./note.js";
import "./preparation.js";
import "./rewind.js";
import "./roster.js";
import "./stock.js";
import "./test.js";
import "./time.js";
import "./travel.js";
