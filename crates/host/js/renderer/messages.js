// What the page and the app's thread tell each other. On one thread or two, the messages are the same.

/** The kinds of message for the app, in the order of `Message` in src/message.rs. */
export const [VIEW, POINTER, WHEEL, KEY, FILES, CUSTOM, REPORT, STOP, LOST, RETURNED] = Array(10).keys();
/** These two are for the app's surface, and never reach Rust. */
export const [SIMULATE, CANVAS] = [-1, -2];

/**
 * @typedef {[kind: number, numbers?: number[], text?: string, value?: any]} ToApp
 * @typedef {['emit', string, unknown] | ['picture', Blob] | ['canvas'] | ['adopt'] | ['dispose']} ToPage
 */

/**
 * What the app's thread knows of the page.
 * @typedef {object} Link
 * @property {HTMLCanvasElement | OffscreenCanvas} canvas
 * @property {boolean} owned Whether the page can put another canvas in its place.
 * @property {number[]} view The CSS width and height, the pixel ratio, and 1 if the page is visible.
 * @property {(message: ToPage) => void} toPage
 * @property {ToApp[]} inbox Messages that came before `receive` was set.
 * @property {(message: ToApp) => void} [receive]
 */

/** @param {Link} link @param {ToApp} message */
export const deliver = (link, message) => (link.receive ? link.receive(message) : link.inbox.push(message));
