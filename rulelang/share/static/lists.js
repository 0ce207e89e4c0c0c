// Small things to do with arrays.

export const unique = (items) => [...new Set(items)];
export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const isSame = (one, other) => one.length === other.length && startsWith(one, other);
export const startsWith = (whole, start) => start.every((item, place) => item === whole[place]);

export function addTo(groups, key, item) {
  if (!groups.has(key)) groups.set(key, []);
  groups.get(key).push(item);
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

// Orders two arrays by their first difference.
export function compare(one, other) {
  const place = one.findIndex((item, at) => item !== other[at]);
  if (place < 0 || place >= other.length) return one.length - other.length;
  return one[place] < other[place] ? -1 : 1;
}

export function least(items, rankOf) {
  return items.reduce((best, item) => (compare(rankOf(item), rankOf(best)) < 0 ? item : best));
}
