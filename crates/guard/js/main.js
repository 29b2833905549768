// The guard's entry: starts the core, patches the browser, and defines `globalThis.rekindle`.

import { showNotices } from '../../host/js/page/notice.js';
import { showOverlay } from '../../host/js/page/overlay.js';
import { portal, webAudio, whilePaused } from '../../host/js/page/pause.js';
import { installBitmaps } from './bitmaps.js';
import { installPatterns } from './canvas2d/patterns.js';
import { installCanvases } from './canvases.js';
import { loseOnRequest, startChaos } from './chaos.js';
import { events, listenToWorkers, warn } from './events.js';
import { expose, fault } from './exposure.js';
import { installFrames } from './frames.js';
import { installImages } from './images.js';
import { installStubs } from './install.js';
import { options, optionsOf, setOptions } from './options.js';
import { scheduleMoves } from './parking.js';
import { contextPrototypes, onPage, scope } from './platform.js';
import { mapInbox } from './recorder.js';
import { noticeLoss, simulateLoss } from './recovery.js';
import { hooks, sessions } from './session.js';
import { installPictures } from './stubs/pictures.js';
import { startCore } from './wasm.js';

/** Why the guard does nothing here, if it does not. @type {string | undefined} */
let reason;
/** @type {(() => void) | undefined} */
let stopNotices;
/** @type {(() => void) | undefined} */
let stopOverlay;

function install() {
  if (!contextPrototypes[0]) return 'there is no WebGL here';
  try {
    startCore(mapInbox, (error) => {
      for (const session of sessions()) fault(session, error);
    });
  } catch (error) {
    const why = `WebAssembly could not start (${error})`;
    warn(
      `${why}, so nothing is guarded. Add 'wasm-unsafe-eval' to the script-src of the page's content security policy.`,
    );
    return why;
  }
  Object.assign(hooks, { lost: noticeLoss, expose, fault, parkedUse: scheduleMoves });
  installFrames();
  installCanvases();
  installStubs();
  installPictures();
  installBitmaps();
  installImages();
  installPatterns();
  if (onPage) listenToWorkers();
}

/** @type {import('../rekindle.js').Rekindle['report']} */
const report = () => ({
  version: REKINDLE_VERSION,
  active: !reason,
  reason,
  contexts: sessions().map((session) => session.report()),
});

/** @param {import('../rekindle.js').Options} changes */
function configure(changes) {
  setOptions(changes);
  if (reason) return;
  for (const session of sessions()) session.configure();
  if ('chaos' in changes || 'seed' in changes) startChaos();
  if (changes.dev) loseOnRequest();
  if (onPage && 'notice' in changes) {
    stopNotices?.();
    stopNotices = options.notice ? showNotices(events, Object(options.notice)) : undefined;
  }
  if (onPage && 'overlay' in changes) {
    stopOverlay?.();
    stopOverlay = options.overlay ? showOverlay(events, report) : undefined;
  }
}

if (!scope.rekindle?.version) {
  reason = install();
  for (const changes of [{ notice: true }, ...optionsOf(scope.document?.currentScript?.dataset ?? {})]) {
    try {
      configure(changes);
    } catch (error) {
      warn(`an attribute of its script tag is ignored: ${error}`);
    }
  }
  /** @type {import('../rekindle.js').Rekindle} */
  const api = Object.assign(/** @type {any} */ (events), {
    version: REKINDLE_VERSION,
    report,
    configure,
    /** @param {object} [target] */
    simulateLoss(target) {
      sessions()
        .filter(({ canvas, gl }) => !target || target === canvas || target === gl)
        .forEach(simulateLoss);
    },
    whilePaused: whilePaused.bind(null, events),
    webAudio,
    portal,
  });
  scope.rekindle = api;
}
