// @ts-check
// The forms that every game has and that their verbs do not describe in full.
import "./combat.js";
import "./harm.js";
import "./roster.js";
import "./test.js";
import "./time.js";
import "./travel.js";
