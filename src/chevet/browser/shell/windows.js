// @ts-check
// Between this browser's windows. The GM's has the application; the shared screen asks it for its views.

/** @typedef {import("./host.js").Application} Application */
/** @typedef {import("../../ui/transport.js").Reply} Reply */

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Firefox refuses it along with storage. */
export function openChannel() {
  try {
    return new BroadcastChannel("chevet");
  } catch {
    return null;
  }
}

/**
 * `onRival` hears that the GM has opened another tab.
 * @param {Application} host
 * @param {() => void} onRival
 */
export function serveWindows(host, onRival) {
  const channel = openChannel();
  if (!channel) return;
  /** @type {Map<string, () => void>} */
  const following = new Map();
  const serving = new AbortController();
  const leave = () => {
    for (const stop of following.values()) stop();
    following.clear();
  };
  channel.onmessage = async ({ data: { kind, key, place, message } }) => {
    /** @param {Reply} reply */
    const answer = (reply) => serving.signal.aborted || channel.postMessage({ kind: "reply", key, reply });
    if (kind === "host") {
      serving.abort();
      channel.close();
      leave();
      onRival();
    } else if (kind === "exchange") answer(await host.exchange(place, message, {}));
    else if (kind === "listen" || kind === "stop") {
      following.get(key)?.();
      following.delete(key);
      if (kind === "listen")
        following.set(
          key,
          host.listen(place, message, answer, () => {}),
        );
    }
  };
  const options = { signal: serving.signal };
  addEventListener("pagehide", () => channel.postMessage({ kind: "gone" }), options);
  channel.postMessage({ kind: "host" });
}

/**
 * What is asked while the GM's window is away is asked again when it is back.
 * @param {BroadcastChannel} channel
 * @returns {Application}
 */
export function reachHost(channel) {
  /** @type {Map<string, { asked: object, onReply: (reply: Reply) => void, onLink?: (up: boolean) => void }>} */
  const waiting = new Map();
  channel.onmessage = ({ data: { kind, key, reply } }) => {
    if (kind === "reply") waiting.get(key)?.onReply(reply);
    for (const { asked, onLink } of waiting.values()) {
      if (kind === "host") channel.postMessage(asked);
      if (kind === "gone") onLink?.(false);
    }
  };
  /** @type {(asked: object, onReply: (reply: Reply) => void, onLink?: (up: boolean) => void) => () => void} */
  function ask(asked, onReply, onLink) {
    const key = newKey();
    waiting.set(key, { asked: { ...asked, key }, onReply, onLink });
    channel.postMessage({ ...asked, key });
    return () => {
      waiting.delete(key);
      channel.postMessage({ kind: "stop", key });
    };
  }
  addEventListener("pagehide", () => {
    for (const key of waiting.keys()) channel.postMessage({ kind: "stop", key });
  });
  return {
    exchange: (place, message) =>
      new Promise((resolve) => {
        const stop = ask({ kind: "exchange", place, message }, (reply) => {
          stop();
          resolve(reply);
        });
      }),
    listen: (place, message, onReply, onLink) => ask({ kind: "listen", place, message }, onReply, onLink),
  };
}
