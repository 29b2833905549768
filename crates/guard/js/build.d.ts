/** What the bundler provides. */
declare const REKINDLE_VERSION: string;

declare module 'rekindle:wasm' {
  const text: string;
  export default text;
}
