// Tells the player what is going on while the graphics are away.

/**
 * @typedef {object} NoticeTexts
 * @property {string} [restoring] Shown during a loss.
 * @property {string} [overdue] Shown, with the button, once recovery is late.
 * @property {string} [unrecoverable] Shown, with the button, when recovery has failed.
 * @property {string} [reload] The button's label.
 */

const TEXTS = {
  restoring: 'Restoring graphics…',
  overdue: 'Graphics are taking a long time to come back.',
  unrecoverable: 'Graphics could not be restored.',
  reload: 'Reload',
};

// :where() has no specificity, so any rule of the page's own for .rekindle-notice wins.
const STYLE =
  ':where(.rekindle-notice){position:fixed;inset:auto 0 24px;z-index:2147483647;width:fit-content;max-width:80vw;' +
  'margin:auto;padding:10px 18px;border:1px solid #fff4;border-radius:10px;background:#16181d;color:#fff;' +
  'font:15px/1.5 system-ui,sans-serif;text-align:center}' +
  ':where(.rekindle-notice button){margin:0 .8em;padding:4px 14px;border:0;border-radius:6px;background:#ffb454;' +
  'color:#000;font:inherit;cursor:pointer}';

/** @type {CSSStyleSheet | undefined} */
let sheet;

/**
 * Shows one notice for as long as any context of `target` is lost. Its `data-state` is the key of its text.
 * @param {EventTarget} target Raises `lost`, `overdue`, `unrecoverable`, `restored` and `disposed`.
 * @param {NoticeTexts} [texts] Read at each event, so later changes to the object apply.
 * @returns {() => void} Removes the notice and stops listening.
 */
export function showNotices(target, texts) {
  /** @type {Map<unknown, string>} The last event of each context. */
  const away = new Map();
  const listening = new AbortController();
  /** @type {HTMLElement | undefined} */
  let notice;

  const render = () => {
    const events = [...away.values()];
    const late = /** @type {const} */ (['unrecoverable', 'overdue']).find((type) => events.includes(type));
    const state = late ?? (events.length ? 'restoring' : undefined);
    if (state === notice?.dataset.state) return;
    notice?.remove();
    notice = state && createNotice(state, texts);
  };

  for (const type of ['lost', 'overdue', 'unrecoverable', 'restored', 'disposed']) {
    const update = (/** @type {Event} */ event) => {
      const { context } = /** @type {CustomEvent} */ (event).detail;
      if (type === 'restored' || type === 'disposed') away.delete(context);
      else away.set(context, type);
      render();
    };
    target.addEventListener(type, update, { signal: listening.signal });
  }
  return () => {
    listening.abort();
    away.clear();
    render();
  };
}

/**
 * @param {'restoring' | 'overdue' | 'unrecoverable'} state
 * @param {NoticeTexts | undefined} texts
 */
function createNotice(state, texts) {
  // A content security policy forbids <style> and style attributes, but not a constructed sheet.
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    document.adoptedStyleSheets = [sheet, ...document.adoptedStyleSheets];
  }
  const notice = document.createElement('div');
  notice.className = 'rekindle-notice';
  notice.dataset.state = state;
  // Unlike a status, an alert is read out when it is inserted.
  notice.setAttribute('role', 'alert');
  notice.append(texts?.[state] ?? TEXTS[state]);
  if (state !== 'restoring') {
    const button = notice.appendChild(document.createElement('button'));
    button.append(texts?.reload ?? TEXTS.reload);
    button.onclick = () => location.reload();
  }
  (document.body ?? document.documentElement).append(notice);
  // The top layer is the only place that shows over a full-screen canvas.
  notice.popover = 'manual';
  notice.showPopover?.();
  return notice;
}
