// The tag in the tray, which says why the panel is dark or the page is stuck, and what to do.

import { byId } from "./dom.js";
import { send } from "./link.js";
import { say } from "./words.js";

let remedy;

/** The words for what is the matter, and the switch on the workbench that mends it. */
function matter({ link, power, wire, asleep, dice }) {
  if (link !== "up") return [link === "crowded" ? "crowded" : "stopped"];
  if (!power) return ["noPower", "power"];
  if (!wire) return ["noWire", "wire"];
  if (asleep) return ["asleep"];
  return dice.real ? ["realDice"] : [];
}

export function showNotice(scene) {
  const [words, mends] = matter(scene);
  const text = words ? say(words) : "";
  if (text === byId("notice").textContent) return;
  remedy = mends;
  byId("notice").textContent = text;
  Object.assign(byId("remedy"), { hidden: !remedy, textContent: say("plugIn") });
}

byId("remedy").addEventListener("click", () => send(remedy, true));
