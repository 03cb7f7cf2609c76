// Ids and numbers as words.

/** @param {string} id */
export const spaced = (id) => id.replaceAll(/[-_]/g, " ");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
