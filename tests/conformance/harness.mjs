// Runs inside each page, before the guard, so that it holds the browser's own contexts and methods.

/**
 * Collects the page's verdicts in `conformanceResult`, counts its WebGL calls, and loses the context of call number
 * `?loseAtCall`, from outside the app, as a browser would.
 */
export function installHarness() {
  if (window !== top) return;
  const loseAtCall = Number(new URLSearchParams(location.search).get('loseAtCall'));
  const result = { passed: 0, failed: 0, failures: [], calls: 0 };
  window.conformanceResult = new Promise((resolve) => {
    window.webglTestHarness = {
      reportResults(_url, success, message) {
        if (success) result.passed++;
        else if (result.failed++ < 3) result.failures.push(String(message).slice(0, 300));
      },
      notifyFinished: () => resolve(result),
    };
  });

  const types = [WebGLRenderingContext, WebGL2RenderingContext];
  const natives = new Map(types.map((type) => [type, Object.getOwnPropertyDescriptors(type.prototype)]));
  const callNative = (gl, name, ...args) => natives.get(gl.constructor)[name].value.apply(gl, args);

  // The guard takes an app's loseContext() for a disposal, so the extension's methods are taken before it sees them.
  const saboteurs = new WeakMap();
  let methods;
  for (const { prototype } of loseAtCall ? [HTMLCanvasElement, OffscreenCanvas] : []) {
    prototype.getContext = new Proxy(prototype.getContext, {
      apply(method, canvas, args) {
        const gl = Reflect.apply(method, canvas, args);
        const extension = natives.has(gl?.constructor) && callNative(gl, 'getExtension', 'WEBGL_lose_context');
        if (extension && !saboteurs.has(gl)) {
          methods ??= { lose: extension.loseContext, restore: extension.restoreContext };
          saboteurs.set(gl, extension);
        }
        return gl;
      },
    });
  }

  function lose(gl, name) {
    const extension = saboteurs.get(gl);
    if (!extension || callNative(gl, 'isContextLost')) return;
    methods.lose.call(extension);
    result.lostAt = `${name}, call ${result.calls}`;
    setTimeout(() => callNative(gl, 'isContextLost') && methods.restore.call(extension), 50);
  }

  for (const [type, descriptors] of natives) {
    for (const [name, { value }] of Object.entries(descriptors)) {
      if (typeof value !== 'function' || name === 'constructor') continue;
      // A proxy keeps the name and length that some pages check.
      type.prototype[name] = new Proxy(value, {
        apply(method, gl, args) {
          if (++result.calls >= loseAtCall && loseAtCall && !result.lostAt) lose(gl, name);
          return Reflect.apply(method, gl, args);
        },
      });
    }
  }
}
