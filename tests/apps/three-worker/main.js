// three.js on an OffscreenCanvas in a worker, drawing on demand.
const canvas = Object.assign(document.createElement('canvas'), { width: 400, height: 300 });
document.body.append(canvas);
const worker = new Worker('worker.js', { type: 'module' });
const ask = (message, transfer = []) => new Promise((resolve, reject) => {
  worker.onmessage = () => resolve();
  worker.onerror = (event) => reject(new Error(event.message));
  worker.postMessage(message, transfer);
});

const offscreen = canvas.transferControlToOffscreen();
await ask({ canvas: offscreen }, [offscreen]);
window.appReady = true;
window.appStep = () => ask({ step: true });
