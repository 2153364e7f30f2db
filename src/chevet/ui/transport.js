// @ts-check
// How requests travel. No other script fetches anything, or knows an address.
import { draw } from "./kit/draw.js";
import { page, t } from "./lib.js";
import { saveFile } from "./saving.js";

/** @typedef {keyof Asks} Ask */
/** @typedef {{ [A in Ask]: Asks[A]["view"] extends View.Download ? A : never }[Ask]} FileAsk */
/** @typedef {{ steps: object[], stand_ins: string[] }} Rehearsal */
/** @typedef {{ id?: string, request: { ask: Ask }, rehearsal?: Rehearsal }} Message */
/** @typedef {[path: (string | number)[], value: any, start?: number, count?: number]} Edit */
/** @typedef {{ view?: any, patch?: Edit[], moved?: string, progress?: number, estimate?: any, refusal?: View.Explained }} Reply */
/** @typedef {{ signal?: AbortSignal, onProgress?: (share: number, estimate?: any) => void }} Waiting */
/** @typedef {{ campaign?: string, language?: string }} Destination */
/**
 * @typedef {object} Carrier
 * @property {(message: Message, waiting: Waiting) => Promise<Reply>} exchange Rejects if no reply came.
 * @property {(message: Message, onReply: (reply: Reply) => void, onLink: (up: boolean) => void) => () => void} listen
 * @property {(campaign: string, save: () => Promise<boolean>) => Promise<boolean>} [backUp] If it keeps count.
 * @property {(to: Destination) => string} addressOf
 * @property {(place: View.Place) => string} seatAddress
 */

export class Refused extends Error {
  /** @param {View.Explained} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

const RETRY_MS = [0, 400, 1200];
const RECONNECT_MS = 1500;
// The server speaks every four seconds, even with nothing to say.
const SILENCE_MS = 10_000;
const READING_MS = 3000;
const SECOND_TAP_MS = 120_000;
const MOST_MEGABYTES = 200;
const FINAL_REFUSALS = ["no-token", "no-seat", "no-shared-screen", "no-campaign", "campaign-discarded"];

const channel = () => `/ui${location.pathname.replace(/\/$/, "")}?lang=${page.language}`;

/** @type {Set<AbortController>} */
const underWay = new Set();

/** @type {(message: Message, query: string, onReply: (reply: Reply) => void) => WebSocket} */
function openSocket(message, query, onReply) {
  const socket = new WebSocket(`ws://${location.host}${channel()}${query}`);
  socket.onopen = () => socket.send(JSON.stringify(message));
  socket.onmessage = ({ data }) => onReply(JSON.parse(data));
  return socket;
}

/** @type {(work: (silence: AbortSignal) => Promise<Reply>) => Promise<Reply>} */
function untilSilence(work) {
  const attempt = new AbortController();
  underWay.add(attempt);
  return work(attempt.signal).finally(() => underWay.delete(attempt));
}

/** @type {(message: Message) => Promise<Reply>} */
const post = (message) =>
  untilSilence(async (silence) => {
    try {
      const response = await fetch(channel(), { method: "POST", body: JSON.stringify(message), signal: silence });
      return response.ok ? await response.json() : { refusal: await response.json() };
    } catch (failure) {
      // The browser's spare connections are as dead as this one, but a socket opens its own.
      if (silence.aborted) return converse(message, {});
      throw failure;
    }
  });

/** @type {Carrier["exchange"]} */
const converse = (message, { signal, onProgress }) =>
  untilSilence(
    (silence) =>
      new Promise((resolve, reject) => {
        const socket = openSocket(message, "", (reply) =>
          reply.progress === undefined ? resolve(reply) : onProgress?.(reply.progress, reply.estimate),
        );
        const giveUp = () => {
          socket.close();
          reject();
        };
        socket.onclose = reject;
        for (const reason of [signal, silence]) reason?.addEventListener("abort", giveUp);
      }),
  );

/** @type {Carrier["listen"]} */
function listen(message, onReply, onLink) {
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  const hangUp = () => {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  };
  const lose = () => {
    hangUp();
    onLink(false);
    timer = setTimeout(connect, RECONNECT_MS);
  };
  // A phone's Wi-Fi goes silent without closing anything. What was sent on that line is sent again.
  const expectNews = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const attempt of [...underWay]) attempt.abort();
      lose();
    }, SILENCE_MS);
  };
  const connect = () => {
    hangUp();
    expectNews();
    socket = openSocket(message, "&follow=1", (reply) => {
      expectNews();
      onReply(reply);
    });
    socket.onclose = lose;
  };
  // A sleeping phone's line dies unannounced.
  const wake = () => document.hidden || socket?.readyState === WebSocket.CONNECTING || connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", wake);
    removeEventListener("online", wake);
    hangUp();
  };
}

/** @type {Carrier} */
let carrier = {
  exchange: (message, waiting) => (waiting.signal || waiting.onProgress ? converse(message, waiting) : post(message)),
  listen,
  addressOf({ campaign, language }) {
    const path = campaign === undefined ? "/" : `/c/${encodeURIComponent(campaign)}`;
    return language ? `${campaign === undefined ? location.pathname : path}?lang=${language}` : path;
  },
  seatAddress: (place) => `${location.origin}/seat/${place.token}`,
};

// The token is in a cookie by now: keep it out of sight of whoever looks at the GM's screen.
if (new URLSearchParams(location.search).has("token")) history.replaceState(null, "", location.pathname);

/** @param {Carrier} other */
export function useCarrier(other) {
  carrier = other;
}

// The home page, a campaign's screen, or with only a language, this page in that language.
/** @param {Destination} to */
export const addressOf = (to = {}) => carrier.addressOf(to);
// In the page edition, these scripts run in a frame.
const outermost = () => (top ?? window).location;
/** @param {Destination} to */
export const go = (to) => outermost().assign(addressOf(to));
/** @param {View.Place} place */
export const seatAddress = (place) => carrier.seatAddress(place);

let isAway = false;

// Once the GM has had time to read that Chevet does not answer, this listens for its return.
function awaitReturn() {
  if (isAway) return;
  isAway = true;
  setTimeout(() => {
    const welcome = () => {
      stop();
      isAway = false;
      draw();
    };
    const stop = carrier.listen({ request: { ask: "page" } }, welcome, () => {});
  }, READING_MS);
}

/** A refusal's message as it holds now. @type {(message: Kit.Child) => Kit.Child} */
export const upToDate = (message) => (message === t("screen.offline") && !isAway ? t("screen.online") : message);

/** @type {Rehearsal | undefined} */
let rehearsal;
/** From now on, what is read is the table as these steps would leave it. @param {Rehearsal} [steps] */
export function readAfter(steps) {
  rehearsal = steps;
}

// A request whose reply was lost may have been done: asked for again, it keeps its id.
/** @type {Map<string, { id: string, until: number }>} */
const unanswered = new Map();

/**
 * Throws `Refused`. With a `signal` or `onProgress`, a slow answer can be cancelled and watched:
 * an `estimate` is its view so far.
 * @template {Ask} A
 * @param {A} ask
 * @param {Asks[A]["params"]} [params]
 * @param {Waiting} [waiting]
 * @returns {Promise<Asks[A]["view"]>}
 */
export async function call(ask, params, waiting = {}) {
  const request = { ...params, ask };
  const message = { request, rehearsal };
  const key = JSON.stringify(request);
  const earlier = unanswered.get(key);
  // crypto.randomUUID is missing on a phone, whose address is not a secure context.
  const id = earlier && Date.now() < earlier.until ? earlier.id : crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const pause of RETRY_MS) {
    if (pause && !waiting.signal?.aborted) await new Promise((resume) => setTimeout(resume, pause));
    const reply = waiting.signal?.aborted
      ? null
      : await carrier.exchange({ id, ...message }, waiting).catch(() => null);
    if (waiting.signal?.aborted) throw new Refused({ code: "cancelled", message: t("web.cancelled") });
    if (!reply) continue;
    // Once play has gone on, the same hit is another hit.
    if (ask === "play") unanswered.clear();
    unanswered.delete(key);
    if (reply.refusal) throw new Refused(reply.refusal);
    return reply.view;
  }
  unanswered.set(key, { id, until: Date.now() + SECOND_TAP_MS });
  awaitReturn();
  throw new Refused({ code: "offline", message: t("screen.offline") });
}

/** @type {(command: Asks["play"]["params"]["command"], seen?: { revision?: number, tag?: string }) => Promise<View.Outcome>} */
export const send = (command, seen = {}) => call("play", { command, ...seen });

// As app/patches.py writes it. What an edit does not touch is shared with the view before.
/** @type {(value: any, edit: Edit) => any} */
function edited(value, [[key, ...path], content, start, count = 0]) {
  if (key !== undefined) {
    const copy = Array.isArray(value) ? [...value] : { ...value };
    return Object.assign(copy, { [key]: edited(value[key], [path, content, start, count]) });
  }
  return start === undefined ? content : [...value.slice(0, start), ...content, ...value.slice(start + count)];
}

/**
 * Hands over the whole view, now and whenever it changes. Returns how to stop.
 * `onLink` hears when it is lost, with the reason if there is one, and found again; `onEnd`, that it is gone for good.
 * @template {Ask} A
 * @param {A} ask
 * @param {(view: Asks[A]["view"]) => void} onView
 * @param {{ onLink?: (up: boolean, refused?: Refused) => void, onEnd?: (refused: Refused) => void }} [listeners]
 */
export function follow(ask, onView, { onLink = () => {}, onEnd = () => {} } = {}) {
  /** @type {any} */
  let view;
  /** @type {Refused | undefined} */
  let refused;
  /** @param {Reply} reply */
  const hear = (reply) => {
    if (reply.moved !== undefined) {
      stop();
      // A seat's address never changes, and the campaign's own is the GM's screen.
      if (page.kind !== "screen" || reply.moved === page.campaign) outermost().reload();
      else outermost().replace(addressOf({ campaign: reply.moved, language: page.language }));
    } else if (reply.refusal) {
      refused = new Refused(reply.refusal);
      if (!FINAL_REFUSALS.includes(refused.code)) return onLink(false, refused);
      stop();
      onEnd(refused);
    } else if (reply.view || reply.patch) {
      view = reply.view ?? reply.patch?.reduce(edited, view);
      refused = undefined;
      onLink(true);
      onView(view);
    }
  };
  const stop = carrier.listen({ request: { ask } }, hear, (up) => onLink(up, refused));
  return stop;
}

/** @type {(blob: Blob & { name?: string }) => Promise<View.Upload>} */
export function upload(blob) {
  const name = blob.name ?? "";
  return new Promise((resolve, reject) => {
    /** @param {string} code */
    const refuse = (code) =>
      reject(new Refused({ code, message: t(`web.upload.${code}`, { name, limit: MOST_MEGABYTES }) }));
    if (blob.size > MOST_MEGABYTES * 1e6) return refuse("too-large");
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => refuse("unreadable");
    reader.readAsDataURL(new Blob([blob]));
  });
}

/** @type {<A extends FileAsk>(ask: A, params: Asks[A]["params"]) => Promise<File>} */
async function fileOf(ask, params) {
  const { name, media_type, data } = await call(ask, params);
  const text = atob(data);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new File([bytes], name, { type: media_type });
}

/** @type {<A extends FileAsk>(ask: A, params: Asks[A]["params"]) => Promise<string>} */
export const textOf = async (ask, params) => (await fileOf(ask, params)).text();

/** @type {<A extends FileAsk>(ask: A, params: Asks[A]["params"]) => Promise<void>} */
export async function download(ask, params) {
  const save = async () => saveFile(await fileOf(ask, params));
  const counted = ask === "backup" && "name" in params && carrier.backUp?.(String(params.name), save);
  if (!(await (counted || save()))) throw new Refused({ code: "not-saved", message: t("web.not-saved") });
}

// To be called from a click, before any `await`: only then may a window open.
/** @type {<A extends FileAsk>(ask: A, params: Asks[A]["params"]) => Promise<void>} */
export async function showPage(ask, params) {
  const tab = open();
  if (!tab) return download(ask, params);
  try {
    tab.location.replace(URL.createObjectURL(await fileOf(ask, params)));
  } catch (refused) {
    tab.close();
    throw refused;
  }
}
