// Runs first in every benchmark page, beneath the guard and the library under test.
// It takes over animation frames, so that each workload is an ordinary app and all are timed in the same way.

export function installProbe() {
  const SIDE = 256;
  const now = () => performance.now();
  const nextPaint = requestAnimationFrame.bind(window);
  const later = setTimeout.bind(window);

  /** The page's contexts, each with the browser's own methods. */
  const contexts = [];
  const METHODS = ['getParameter', 'getExtension', 'bindFramebuffer', 'readPixels', 'isContextLost'];
  const natives = new Map(
    [WebGLRenderingContext, WebGL2RenderingContext].map((type) => [type, METHODS.map((name) => type.prototype[name])]),
  );
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, attributes) {
    const gl = getContext.call(this, kind, { ...attributes, antialias: false });
    if (natives.has(gl?.constructor) && !contexts.some((context) => context.gl === gl)) {
      const context = { gl, canvas: this };
      for (const [i, method] of natives.get(gl.constructor).entries()) context[METHODS[i]] = method.bind(gl);
      context.saboteur = context.getExtension('WEBGL_lose_context');
      contexts.push(context);
      if (context.saboteur && !contexts.lose) takeOver(Object.getPrototypeOf(context.saboteur));
    }
    return gl;
  };
  // As after a real loss, asking for the context does not shorten the outage.
  let withheld = false;
  function takeOver(extension) {
    ({ loseContext: contexts.lose, restoreContext: contexts.restore } = extension);
    extension.restoreContext = function () {
      if (!withheld) contexts.restore.call(this);
    };
  }
  const shown = () => contexts.findLast(({ canvas, isContextLost }) => canvas.isConnected && !isContextLost());

  /** Reads the canvas's corner, which waits until the GPU process has finished everything before it. */
  function read(side) {
    const { gl, getParameter, bindFramebuffer, readPixels } = shown() ?? {};
    if (!gl) return new Uint8Array();
    const pixels = new Uint8Array(side * side * 4);
    const target = gl.READ_FRAMEBUFFER ?? gl.FRAMEBUFFER;
    const bound = getParameter(gl.READ_FRAMEBUFFER_BINDING ?? gl.FRAMEBUFFER_BINDING);
    bindFramebuffer(target, null);
    readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    bindFramebuffer(target, bound);
    return pixels;
  }

  // Work put off to a timer, a message or idle time is still the thread's, so it is charged to the next frame.
  let deferred = 0;
  const counted = (callback) => (argument) => {
    const start = now();
    callback(argument);
    deferred += now() - start;
  };
  for (const name of ['setTimeout', 'setInterval', 'requestIdleCallback']) {
    const schedule = window[name].bind(window);
    window[name] = (callback, ...rest) => schedule(counted(callback), ...rest);
  }
  const { set: listen } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
  Object.defineProperty(MessagePort.prototype, 'onmessage', {
    set(callback) {
      listen.call(this, callback && counted(callback));
    },
  });

  const requests = new Map();
  let lastRequest = 0;
  window.requestAnimationFrame = (callback) => {
    requests.set(++lastRequest, callback);
    return lastRequest;
  };
  window.cancelAnimationFrame = (id) => void requests.delete(id);

  async function timed(callbacks, time) {
    const start = now();
    for (const callback of callbacks) callback(time);
    // Lets the microtasks that the frame queued run inside the measurement.
    for (let i = 0; i < 4; i++) await undefined;
    return { start, thread: now() - start };
  }

  let hurry;
  async function frame(side = 1) {
    const time = await new Promise((resolve) => nextPaint((hurry = resolve)));
    const callbacks = [...requests.values()];
    requests.clear();
    const upkeep = deferred;
    deferred = 0;
    // From cold caches the stopwatch itself would add to every contender's time.
    await timed([() => {}], time);
    const { start, thread } = await timed(callbacks, time);
    const pixels = read(side);
    return { thread, upkeep, finished: now() - start, pixels };
  }

  const isBlank = (pixels) => pixels.every((value, i) => value === 0 || i % 4 === 3);
  const isSame = (a, b) => indexedDB.cmp(a, b) === 0;
  const epoch = () => performance.timeOrigin + now();
  let request, trial, restoredAt, lost;
  const onRestored = () => {
    restoredAt = epoch();
    // Waiting for the display would add up to 16 ms, at random.
    scheduler.postTask(() => hurry(now()), { priority: 'user-blocking' });
  };
  addEventListener('webglcontextrestored', onRestored, true);
  addEventListener('webglcontextlost', () => (lost = true), true);

  window.bench = {
    // For workloads.
    params: Object.fromEntries([...new URLSearchParams(location.search)].map(([key, text]) => [key, +text || text])),
    ready: false,
    canvas: () => document.querySelector('canvas'),
    context: () => bench.canvas().getContext('webgl2', { alpha: false, depth: false }),
    begin: (allocations) => Object.assign(bench, { ready: true, allocations }),
    animate(draw) {
      bench.begin();
      requestAnimationFrame(function loop() {
        requestAnimationFrame(loop);
        draw();
      });
    },

    takeRequest: () => request?.askedAt === 0 && !!(request.askedAt = now()),
    answer: () => (request.answeredAt = now()),

    // For the runner.
    /** Milliseconds from the frame in which the workload takes a request until it answers. */
    async ask() {
      request = { askedAt: 0 };
      while (!request.answeredAt) await frame();
      return request.answeredAt - request.askedAt;
    },
    async start() {
      while (!bench.ready) await (requests.size ? frame() : new Promise((resolve) => later(resolve, 1)));
    },
    async frames(count, whole = false) {
      const samples = [];
      while (samples.length < count) {
        const { thread, upkeep, finished } = await frame(whole ? SIDE : 1);
        samples.push({ thread, upkeep, finished });
      }
      return samples;
    },
    /** Draws one more frame, and returns its RGBA pixels in base64. */
    picture: async () => (await frame(SIDE)).pixels.toBase64(),
    /** Milliseconds until the first frame is finished, from the start of navigation but for making the assets. */
    async startUp() {
      await bench.start();
      await frame();
      return now() - (performance.getEntriesByName('assets')[0]?.duration ?? 0);
    },
    /** Notes the picture, and awaits a loss from outside; or, given its length, simulates one up to its end. */
    async arm(outageMs) {
      const { pixels: expected } = await frame(SIDE);
      trial = { expected, context: shown(), settled: !window.rekindle };
      window.rekindle?.addEventListener('settled', () => (trial.settled = true), { once: true });
      lost = false;
      if (!outageMs) return;
      withheld = true;
      contexts.lose.call(trial.context.saboteur);
      await new Promise((resolve) => later(resolve, outageMs));
    },
    /** Draws until the picture is exact again and the guard, if there is one, has settled. Times are by the wall clock. */
    async recover() {
      const { expected, context } = trial;
      if (withheld) contexts.restore.call(context.saboteur);
      withheld = false;
      let firstAt, exactAt;
      let frames = 0;
      while (!exactAt || !trial.settled) {
        const { pixels } = await frame(SIDE);
        const finishedAt = epoch();
        lost ||= shown() !== context;
        if (!lost || isBlank(pixels)) continue;
        frames++;
        firstAt ??= finishedAt;
        if (!exactAt && isSame(pixels, expected)) exactAt = finishedAt;
      }
      return { restoredAt, firstAt, exactAt, frames };
    },
  };
}
