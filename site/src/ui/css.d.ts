declare module "*.css" {
  /** For an import `with { type: "text" }`. */
  const text: string;
  export default text;
}
