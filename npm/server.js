// What `import 'rekindle'` loads during server-side rendering: a server has no WebGL to guard.
export {};
