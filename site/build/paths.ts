import { join } from "node:path";

export const resolveFromRoot = (path: string) => join(import.meta.dirname, "../..", path);
export const resolveFromPyodide = (name: string) =>
  resolveFromRoot(`site/node_modules/pyodide/${name}`);
