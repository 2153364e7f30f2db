// What every page needs: its words, a DOM builder, and the way to the server.
import { icon } from "./icons.js";
import "./taps.js";
import "./typography.js";

export const page = JSON.parse(document.getElementById("page").textContent);

export function t(key, params = {}) {
  const phrase = page.words[key];
  if (phrase === undefined) console.error(`No phrase for ${key}`);
  return (phrase ?? key).replace(/\{(\w+)\}/g, (written, name) => params[name] ?? written);
}

// Never rounds a small risk to none, or a large one to certainty.
export function percent(chance) {
  const write = (value, digits) =>
    value.toLocaleString(page.language, { style: "percent", maximumFractionDigits: digits });
  if (chance > 1e-12 && chance < 0.001) return `< ${write(0.001, 1)}`;
  if (chance > 0.999 && chance < 1 - 1e-12) return `> ${write(0.999, 1)}`;
  return write(Math.max(0, chance), chance >= 0.1 && chance <= 0.99 ? 0 : 1);
}

const LIVE_PROPERTIES = ["value", "checked", "selected"];

function build(element, props, children) {
  element.append(
    ...children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false),
  );
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) continue;
    if (name === "style") {
      for (const [property, setting] of Object.entries(value)) {
        if (property.includes("-")) element.style.setProperty(property, setting);
        else element.style[property] = setting;
      }
    } else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (LIVE_PROPERTIES.includes(name)) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

// Children are nodes or text, never markup; null, undefined and false are left out.
export const h = (tag, props, ...children) => build(document.createElement(tag), props, children);
export const svg = (tag, props, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

export class Refused extends Error {
  constructor(code, message, status = 0) {
    super(message);
    Object.assign(this, { code, status });
  }
}

async function request(url, options) {
  let response;
  try {
    // One more try is safe: a change carries its Idempotency-Key.
    response = await fetch(url, options).catch(() => fetch(url, options));
  } catch {
    throw new Refused("offline", t("screen.offline"));
  }
  const body = await response.json().catch(() => null);
  if (response.ok) return body;
  const message = body?.message ?? t("screen.failed", { status: response.status });
  throw new Refused(body?.code ?? "failed", message, response.status);
}

export const get = (url) => request(url, { cache: "no-store" });

export function post(url, body = {}, headers = {}) {
  const raw = body instanceof Blob;
  // crypto.randomUUID is missing on a phone, whose address is not a secure context.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return request(url, {
    method: "POST",
    body: raw ? body : JSON.stringify(body),
    headers: {
      "Content-Type": raw ? "application/octet-stream" : "application/json",
      "Idempotency-Key": key,
      ...headers,
    },
  });
}

export function send(command, { revision } = {}) {
  const body = typeof command === "string" ? { line: command } : command;
  return post(`${page.api}/commands`, body, revision === undefined ? {} : { "If-Match": String(revision) });
}

const RETRY_MS = 1500;

// Follows an event stream; `onStatus` hears true or false as it is found or lost. Returns how to stop.
export function live(url, onData, onStatus = () => {}) {
  let source, retry;
  const close = () => {
    clearTimeout(retry);
    source?.close();
  };
  const connect = () => {
    close();
    source = new EventSource(url);
    source.onmessage = (message) => {
      onStatus(true);
      onData(JSON.parse(message.data));
    };
    source.onerror = () => {
      close();
      onStatus(false);
      retry = setTimeout(connect, RETRY_MS);
    };
  };
  // A sleeping phone's stream dies unannounced, and a browser allows only six to one server.
  const wake = () => (document.hidden ? close() : connect());
  const listening = new AbortController();
  document.addEventListener("visibilitychange", wake, { signal: listening.signal });
  addEventListener("online", wake, { signal: listening.signal });
  connect();
  return () => {
    listening.abort();
    close();
  };
}

const toasts = document.body.appendChild(h("div", { class: "toasts", role: "status" }));

// `kind` is "good", "error" or nothing.
export function toast(text, kind = "") {
  const note = h("p", { class: `toast ${kind}` }, text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 45 * text.length);
}

// This browser's preferences. Without storage, they are simply not kept.
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`chevet.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`chevet.${key}`, JSON.stringify(value));
  } catch {
    // See recall.
  }
}

export function themeButton() {
  const root = document.documentElement;
  const other = () => (root.dataset.theme === "light" ? "dark" : "light");
  const button = h("button", { type: "button", class: "btn quiet" });
  const label = () =>
    button.replaceChildren(icon(other() === "dark" ? "moon" : "sun"), h("span", {}, t(`screen.theme.${other()}`)));
  button.addEventListener("click", () => {
    root.dataset.theme = other();
    remember("theme", root.dataset.theme);
    label();
  });
  label();
  return button;
}
