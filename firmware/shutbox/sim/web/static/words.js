// The page's own words, as [English, French]. What the box says arrives already translated.

const plural = (n, word) => `${n} ${word}${n > 1 ? "s" : ""}`;

const WORDS = {
  roll: ["Roll", "Lancer"],
  levers: ["Levers", "Leviers"],
  lever: [(n) => `lever ${n}`, (n) => `levier ${n}`],
  leverDown: [(n) => `Lever ${n} down`, (n) => `Levier ${n} baissé`],
  raiseAll: ["Raise all", "Tout relever"],
  menu: ["Menu", "Menu"],
  sound: ["Sound", "Son"],
  flaps: ["Flaps", "Clapets"],

  panel: [(text) => `Panel: ${text}`, (text) => `Écran : ${text}`],
  dark: ["The panel is dark", "L’écran est éteint"],
  rolled: [(faces) => `Dice: ${faces.join(" and ")}`, (faces) => `Dés : ${faces.join(" et ")}`],

  stopped: [
    "The simulator has stopped. Run “shutbox sim” again to play on.",
    "Le simulateur est arrêté. Relancez « shutbox sim » pour continuer.",
  ],
  crowded: [
    "The box is open in too many tabs. Close one.",
    "La boîte est ouverte dans trop d’onglets. Fermez-en un.",
  ],
  noPower: ["No power. The game is kept.", "Plus de courant. La partie est gardée."],
  noWire: ["The panel’s wire is out. Play goes on.", "L’écran est débranché. Le jeu continue."],
  plugIn: ["Plug it in", "Rebrancher"],
  asleep: ["The box is asleep. Tap the button.", "La boîte dort. Appuyez sur le bouton."],
  realDice: ["Throw dice of your own.", "Lancez vos propres dés."],

  scores: ["Score sheet", "Feuille de score"],
  player: ["Player", "Joueur"],
  chips: ["Chips", "Jetons"],
  total: ["Total", "Total"],
  playing: ["to play", "à son tour"],
  won: ["winner", "gagne"],
  out: ["out", "hors jeu"],
  robot: ["computer", "ordinateur"],
  shut: ["shut!", "fermée !"],
  boards: [(n) => plural(n, "board"), (n) => plural(n, "manche")],
  markers: [(n) => `insured ×${n}`, (n) => plural(n, "joker")],
  company: [
    "Friends and bots can join from the menu.",
    "Amis et robots s’inscrivent par le menu.",
  ],

  help: ["How to play", "Comment jouer"],
  rules: [
    "Roll, then lower levers that add up to the dice. Roll again until you are stuck: what is left up is your score. Lower them all to shut the box.",
    "Lancez, puis baissez des leviers dont la somme égale les dés. Relancez tant que c’est possible : ce qui reste levé fait votre score. Baissez tout pour fermer la boîte.",
  ],
  gestures: [
    "Tap it, hold it, or hold it for two seconds. The keys H and M do the holding for you.",
    "Un clic, un appui tenu, ou deux secondes. Les touches H et M tiennent le bouton pour vous.",
  ],
  leverKeys: ["Flip a lever", "Basculer un levier"],
  space: ["Space", "Espace"],
  spaceKey: ["The button: tap or hold it", "Le bouton : clic ou tenir"],
  holdKey: ["Hold: hint, or select", "Tenir : conseil, ou choisir"],
  menuKey: ["Hold 2s: menu, or back", "Tenir 2s : menu, ou retour"],
  raiseKey: ["Raise every lever", "Relever tous les leviers"],
  build: [
    "This is the real box’s own program. To build one:",
    "C’est le programme de la vraie boîte. Pour la construire :",
  ],

  workbench: ["Workbench", "Établi"],
  power: ["Power", "Courant"],
  wire: ["Panel’s wire", "Fil de l’écran"],
  bounce: ["Contact bounce", "Rebonds"],
  pins: ["The Pi’s pins", "Broches du Pi"],
  pinsKey: ["lit is high, dark is low", "allumée : niveau haut"],
  button: ["button", "bouton"],
  buzzer: ["buzzer", "buzzer"],
  high: ["high", "niveau haut"],
  low: ["low", "niveau bas"],
  contact: ["Last contact", "Dernier contact"],
  noEdge: ["flip a lever", "basculez un levier"],
  edges: [
    (n, ms) => (n > 1 ? `${n} edges in ${ms} ms` : "one clean edge"),
    (n, ms) => (n > 1 ? `${n} fronts en ${ms} ms` : "un front net"),
  ],
  rate: [(n) => `${n.toLocaleString("en")} bytes/s`, (n) => `${n.toLocaleString("fr")} octets/s`],
  save: ["Save as a script", "Enregistrer le script"],
  saveWhy: [
    "It replays all that you did here, for a bug report.",
    "Il rejoue tout ce que vous avez fait ici, pour signaler un bogue.",
  ],
};

export function say(key, ...blanks) {
  const words = WORDS[key][document.documentElement.lang === "fr" ? 1 : 0];
  return typeof words === "function" ? words(...blanks) : words;
}

export function setLanguage(language) {
  document.documentElement.lang = language;
  for (const one of document.querySelectorAll("[data-say]")) one.textContent = say(one.dataset.say);
  for (const one of document.querySelectorAll("[data-label]")) one.ariaLabel = say(one.dataset.label);
}
