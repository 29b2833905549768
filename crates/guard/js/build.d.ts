/** What the bundler provides. */
declare const REKINDLE_VERSION: string;

declare module 'rekindle:wasm' {
  const base64: string;
  export default base64;
}
