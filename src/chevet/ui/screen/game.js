// The forms, toolbar and foremost fields of this campaign's game.
import { page } from "../lib.js";
import { BRIGANDYNE } from "./forms-brigandyne.js";
import { GUERRE_ASTRALE } from "./forms-guerre-astrale.js";

export const game = { brigandyne: BRIGANDYNE, "guerre-astrale": GUERRE_ASTRALE }[page.game];
