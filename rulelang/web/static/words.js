// Messages in the reader's language. The page has the catalogue as data, by English text.

const messages = new Map(Object.entries(JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}")));

export function _(message, fields = {}) {
  return (messages.get(message) ?? message).replace(/\{(\w+)\}/g, (field, name) => fields[name] ?? field);
}
