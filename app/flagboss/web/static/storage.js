// What this device keeps between visits. A browser that refuses storage keeps it until the page closes.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    unsaved.set(name, value);
  }
}
