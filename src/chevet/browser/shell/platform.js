// @ts-check
// How this browser keeps what a page stores, which it does not say by itself.

const FROM_A_FILE = location.protocol === "file:";
// Every browser of an iPad is Safari underneath.
const SAFARI = navigator.vendor.startsWith("Apple");

export const STORED_BY_PATH = FROM_A_FILE && navigator.userAgent.includes("Firefox");
/** Or in a Mac's Dock. Such an app has a storage of its own, empty at first. */
export const ON_HOME_SCREEN = SAFARI && "standalone" in navigator && navigator.standalone === true;
/** Safari erases all that a site has stored after seven days of use without a visit. It spares apps. */
export const ERASED_IN_A_WEEK = SAFARI && !ON_HOME_SCREEN;

/** The phrase that says how to escape that. Only a site can become an app. */
export const wayOutOfSafari = () =>
  FROM_A_FILE ? "week.file" : navigator.maxTouchPoints > 0 ? "week.tablet" : "week.mac";
