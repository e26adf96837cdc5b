// The casino's chips: who is up or down, and settling up.

import { askFirst } from "./dialog.js";
import { make } from "./dom.js";
import { change, scene } from "./requests.js";
import { button, card, name } from "./widgets.js";
import { say } from "./words.js";

const SIGNS = { "+": "gain", "-": "loss" };

const row = ({ label, value }) => make("li", "", name(label), make("b", `figure ${SIGNS[value[0]] ?? ""}`, value));
const ledger = (rows) => make("ul", "rows ledger", ...rows.map(row));
const payments = (rows) => (rows.length ? ledger(rows) : make("p", "", say("All square: nobody pays.")));

export function chipsCard({ balances, due, settle, settled, antesIn }) {
  if (!balances.length && !settled) return null;
  const ask = () => {
    const { seen } = scene;
    const effect = antesIn ? say("This leaves out the game under way, whose antes stay in the pot.") : say("Everyone's chips go back to 0. This list is kept.");
    const detail = make("div", "", payments(due), make("p", "", effect));
    askFirst(say("Settle up?"), detail, say("Settle up"), () => change(settle, seen));
  };
  return card(
    say("Chips"),
    balances.length && ledger(balances),
    settle && button("settle", "button", ask, say("Settle up")),
    settled && make("h3", "", say("Last settled")),
    settled && payments(settled),
  );
}
