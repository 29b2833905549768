// The app's handles. Each is the first WebGL object that was made for it, and leads to the one that stands for it now.

/** What the guard knows about one object or uniform location. */
export class Cell {
  /** The generation of the context that a fence was made in, or a query was begun in. */
  generation = 0;
  deleted = false;
  /** What the stubs for its kind of object keep. @type {any} */
  notes;
  /** Those of a 2D texture that are known. @type {number[] | undefined} */
  parameters;
  /** The method, such as `isTexture`, that has said yes to it. @type {string | undefined} */
  confirmedBy;

  /**
   * @param {number} id Negative once the model has no such object.
   * @param {any} real
   * @param {object} [owner] Tells this context's objects from those of others, and of its own past lives.
   */
  constructor(id, real, owner) {
    this.id = id;
    this.real = real;
    this.handle = real;
    this.owner = owner;
  }
}

/** Lets a subclass put private fields on an object that is not its own, where no script can see them. */
class Stamp {
  /** @param {object} object */
  constructor(object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is what the class is for
    return object;
  }
}

export class Handle extends Stamp {
  #cell;

  /** @param {object} object @param {Cell} cell */
  constructor(object, cell) {
    super(object);
    this.#cell = cell;
  }

  /** @param {unknown} value */
  static cell(value) {
    return typeof value === 'object' && value !== null && #cell in value ? value.#cell : undefined;
  }

  // A lookup is fast only where it sees few types, so the handles that come with every draw have copies of it.

  /** For textures, samplers and programs. @param {unknown} value */
  static material(value) {
    return typeof value === 'object' && value !== null && #cell in value ? value.#cell : undefined;
  }

  /** For buffers and vertex arrays. @param {unknown} value */
  static geometry(value) {
    return typeof value === 'object' && value !== null && #cell in value ? value.#cell : undefined;
  }
}

/** As `Handle`, for a uniform location. */
export class Location extends Stamp {
  #cell;

  /** @param {object} object @param {Cell} cell */
  constructor(object, cell) {
    super(object);
    this.#cell = cell;
  }

  /** @param {unknown} value */
  static cell(value) {
    return typeof value === 'object' && value !== null && #cell in value ? value.#cell : undefined;
  }
}

/** The object that stands for a handle now. Any other value is itself. @param {any} value */
export const realOf = (value) => (Handle.cell(value) ?? Location.cell(value))?.real ?? value;

/** The app's handle for an object, or for each in an array. @type {(value: any) => any} */
export const handleOf = (value) => (Array.isArray(value) ? value.map(handleOf) : (Handle.cell(value)?.handle ?? value));

/** @typedef {WeakRef<Cell> & { id?: number }} Entry */

/** The executor's table of objects. It holds them weakly, so that what the app drops is collected. */
export class Handles {
  owner = {};
  /** @type {(Entry | undefined)[]} */
  #entries = [];
  /** Cells that have no handle in the app's hands. @type {Map<number, Cell>} */
  #own = new Map();
  /** A lost context lets go of what was bound, so meanwhile this holds everything. @type {unknown[] | undefined} */
  #pinned;
  #collected;
  /** Called when an object is asked for that has been collected, and not yet reported. */
  onMissing = () => {};

  /** @param {(id: number) => void} onAbandoned */
  constructor(onAbandoned) {
    this.#collected = new FinalizationRegistry((/** @type {Entry} */ entry) => {
      if (entry.id && this.#entries[entry.id] === entry) onAbandoned(entry.id);
    });
  }

  /** @param {number} id @param {object} real @param {boolean} watched Whether its collection is to be reported. */
  add(id, real, watched) {
    const cell = new Cell(id, real, this.owner);
    const entry = Object.assign(new WeakRef(cell), { id });
    this.#entries[id] = entry;
    if (watched) this.#collected.register(cell, entry);
    this.#pinned?.push(cell);
    return cell;
  }

  /** @param {number} id */
  #cell(id) {
    return this.#entries[id]?.deref() ?? this.#own.get(id);
  }

  /** @param {number} id */
  get(id) {
    const cell = this.#cell(id);
    if (!cell && this.#entries[id]) this.onMissing();
    return cell?.real ?? null;
  }

  /** @param {number} id @param {any} real */
  set(id, real) {
    let cell = this.#cell(id);
    if (!cell) this.#own.set(id, (cell = new Cell(id, real, this.owner)));
    cell.real = real;
    // The browser keeps a bound object alive, and through this stamp the object keeps the app's handle alive.
    if (real) new Handle(real, cell);
  }

  /** @param {number} id */
  forget(id) {
    const cell = this.#cell(id);
    if (cell) cell.id = -1;
    this.#entries[id] = undefined;
    this.#own.delete(id);
  }

  /** @param {boolean} pinned */
  pin(pinned) {
    this.#pinned = pinned ? (this.#pinned ?? this.#entries.map((entry) => entry?.deref())) : undefined;
  }
}
