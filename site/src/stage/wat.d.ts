declare module "*.wat" {
  const wasm: Uint8Array<ArrayBuffer>;
  export default wasm;
}
