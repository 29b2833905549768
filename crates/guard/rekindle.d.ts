/** Types for `rekindle.js`, which defines `globalThis.rekindle` and exports nothing at run time. */

export type Mode = 'guard' | 'observe' | 'off';

export interface NoticeTexts {
  restoring?: string;
  overdue?: string;
  unrecoverable?: string;
  /** The label of the button. */
  reload?: string;
}

/** Each is also an attribute of the script tag: `journalBytes` is `data-journal-bytes`. */
export interface Options {
  /** What to do with each new context. A canvas's own `data-rekindle` attribute wins. Default `'guard'`. */
  mode?: Mode | ((canvas: HTMLCanvasElement | OffscreenCanvas) => Mode);
  /** The notice for the player: off, on, or on with these texts. Default `true`. */
  notice?: boolean | NoticeTexts;
  /** The bound on the calls kept since the last checkpoint, with their data. Default 48 MiB. */
  journalBytes?: number;
  /** Cold data leaves the page's memory until no more than this is left. Default 8 MiB. */
  residentBytes?: number;
  /** The bound on all retained content. Past it, the largest objects are given up. Default 1 GiB. */
  retainedBytes?: number;
  /** The visible time after which an outage is `overdue`. Default 10,000. */
  deadlineMs?: number;
  /** The time in each frame for restoring what no frame has used yet. Default 4. */
  restoreBudgetMs?: number;
  /** Shows frame times, memory and losses. */
  overlay?: boolean;
  /** Honours `?lose-context` and `?lose-context=MS` in the page's address. */
  dev?: boolean;
  /** Loses the context at a random call, about once in this many. Zero is off. */
  chaos?: number;
  /** The seed of `chaos`. */
  seed?: number;
}

export type Cause = 'simulated' | 'too-many-contexts' | 'long-draw' | 'memory' | 'background' | 'unknown';

/** One loss. Durations are from its start, and each appears once it is known. */
export interface Loss {
  /** On the clock of `performance.now()`. */
  time: number;
  /** A guess, from `evidence`. */
  cause: Cause;
  evidence: { hidden: boolean; contexts: number; gpuBytes: number; longestFrameMs: number };
  /** Until the browser gave the context back. */
  outageMs?: number;
  /** Until the app could draw again. */
  firstFrameMs?: number;
  /** Until everything was back. */
  settledMs?: number;
  /** The GPU bytes that came back. */
  bytes?: number;
  /** How many buffers, textures and renderbuffers came back in each way. */
  exact?: number;
  stale?: number;
  lost?: number;
}

export interface LossDetail extends Partial<Loss> {
  /** The context's id in the report, or `worker-N:ID` for one in a worker. */
  context: number | string;
  /** What the browser said. */
  statusMessage?: string;
  /** Why it is unrecoverable. */
  reason?: string;
}

export interface ObjectReport {
  id: number;
  kind: 'canvas' | 'buffer' | 'texture' | 'renderbuffer';
  gpuBytes: number;
  retainedBytes: number;
  fidelity: 'exact' | 'stale' | 'lost';
  /** How old stale content is. */
  ageMs?: number;
  /** Why it would not come back exact from a loss now. */
  atRisk?: string;
}

export interface ContextReport {
  id: number;
  state: 'live' | 'lost' | 'backing-off' | 'restoring' | 'parked' | 'given-up' | 'disposed';
  webgl: 1 | 2;
  /** Its losses are reported, but not hidden. */
  observing: boolean;
  gpuBytes: number;
  /** All that is kept for it. */
  retainedBytes: number;
  /** The part of that which is in the page's own memory. */
  residentBytes: number;
  journalBytes: number;
  /** How many images and buffers have been read back for checkpoints. */
  readbacks: number;
  /** Extensions that are on, and whose state does not come back. */
  unknownExtensions: string[];
  /** Why it is no longer guarded. */
  reason?: string;
  objects: ObjectReport[];
  /** The last twenty. */
  losses: Loss[];
}

export interface Report {
  version: string;
  /** If not, `reason` says why. */
  active: boolean;
  reason?: string;
  /** Those of this page or worker. */
  contexts: ContextReport[];
}

export interface Pausable {
  pause?(): void;
  resume?(): void;
}

/**
 * - `lost`: an outage begins. One `restored`, `unrecoverable` or `disposed` ends it.
 * - `restored`: the app draws again.
 * - `settled`: everything is back; the detail is the whole record.
 * - `overdue`: the deadline has passed, and the guard keeps asking.
 * - `unrecoverable`: the app has been given the real event.
 * - `diagnosis`: five losses in a minute.
 * - `disposed`: the app let go of the context during its outage.
 */
export type EventType = 'lost' | 'restored' | 'settled' | 'overdue' | 'unrecoverable' | 'diagnosis' | 'disposed';

export interface Rekindle {
  readonly version: string;
  report(): Report;
  /** Throws a `TypeError` and changes nothing if an option is unknown or has a bad value. */
  configure(options: Options): void;
  /** Loses one context, or all of this page or worker, and recovers. */
  simulateLoss(target?: HTMLCanvasElement | OffscreenCanvas | WebGLRenderingContext | WebGL2RenderingContext): void;
  addEventListener(
    type: EventType,
    listener: (event: CustomEvent<LossDetail>) => void,
    options?: AddEventListenerOptions,
  ): void;
  removeEventListener(type: EventType, listener: (event: CustomEvent<LossDetail>) => void): void;
  dispatchEvent(event: Event): boolean;
  /** Calls `pause` and `resume` strictly in turn around each outage. Returns a function that stops it. */
  whilePaused(hooks: Pausable): () => void;
  /** Hooks that silence an audio context, unless the game has suspended it itself. */
  webAudio(context: AudioContext): Required<Pausable>;
  /** Hooks that call a portal's `gameplayStop` and `gameplayStart`. Pass `playing` if gameplay has started already. */
  portal(sdk: object, options?: { playing?: boolean }): Required<Pausable>;
}

declare global {
  var rekindle: Rekindle;
}
