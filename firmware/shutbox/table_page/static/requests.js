// Asking the box to change something, and asking about its history.

import { clearToast, toast } from "./dialog.js";
import { language } from "./language.js";
import { say } from "./words.js";

const REFUSED = 409;
// For each route, how many questions have been put to it.
const asked = {};

/** The scene as the box last told it. */
export const scene = {};

/** `seen` is how things stood when the person decided. The box refuses if they have changed since. */
export async function change(request, seen = scene.seen) {
  const body = JSON.stringify({ request, seen });
  clearToast();
  const reply = await fetched("request", {}, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (reply.reason) toast(reply.status === REFUSED ? say("Not done. {reason}", reply) : reply.reason);
  return reply.done === true;
}

/** An answer from the history, or null if a later question has overtaken this one. */
export async function fetchLatest(route, query) {
  const number = (asked[route] = (asked[route] ?? 0) + 1);
  const answer = await fetched(route, query);
  return number === asked[route] ? answer : null;
}

/** The answer, or else `{ reason }`. */
async function fetched(route, query, options) {
  try {
    const address = `/table/api/${route}?${new URLSearchParams({ ...query, language: language() })}`;
    const reply = await fetch(address, options);
    return { ...(await reply.json()), status: reply.status };
  } catch {
    return { reason: say("The box is not answering.") };
  }
}
