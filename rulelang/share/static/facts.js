// What `share/facts.py` says of the game. A worker has no document, so it is given the text in front of its script.

export const facts = JSON.parse(globalThis.FACTS ?? document.getElementById("facts").textContent);

export const NONE = -1;
export const NEUTRAL = facts.players.length;

export const siteName = (site) => facts.sites[site];
export const siteNumber = (name) => facts.sites.indexOf(name);
