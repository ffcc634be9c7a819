/** Reads import statements, so that a module's names are known before the program has run. */
import { pythonLanguage } from "@codemirror/lang-python";
import { MAIN_FILE } from "../../../protocol/project";

/** What is being typed on an import line: a module's name, or a name inside `module`. */
export type ImportContext = { module: string | null; parentPackage?: string };

const MODULE_NAME = /^\s*(?:from\s+|import\s+(?:.*,\s*)?)([\p{L}\d_.]*\.)?[\p{L}\d_]*$/u;
const MEMBER_NAME = /^\s*from\s+([\p{L}\d_.]+)\s+import[\s(]+(?:.*,\s*)?[\p{L}\d_]*$/u;

/** `text` is a line up to the cursor. Null unless a name to import comes there. */
export function getImportContext(text: string): ImportContext | null {
  if (!/^\s*(from|import)\s/.test(text) || text.length > 200) return null;
  const module = MEMBER_NAME.exec(text)?.[1];
  if (module) return { module };
  const match = MODULE_NAME.exec(text);
  return match && { module: null, parentPackage: match[1]?.replace(/(?<=[^.])\.$/, "") };
}

/** Returns `game.ship` for `.ship` in the file `game/level.py`. */
export function resolveRelativeModule(module: string, file: string): string {
  const name = module.replace(/^\.+/, "");
  const level = module.length - name.length;
  return level ? [...file.split("/").slice(0, -level), name].filter(Boolean).join(".") : module;
}

interface Imports {
  /** The full dotted name of each imported name: `math` for `m`. */
  paths: Map<string, string>;
  /** The modules in `from turtle import *`. */
  starModules: string[];
}

export function parseImports(source: string, file = MAIN_FILE): Imports {
  const paths = new Map<string, string>();
  const starModules: string[] = [];
  pythonLanguage.parser.parse(source).iterate({
    enter({ name, from, to }) {
      if (name !== "ImportStatement") return;
      const text = source.slice(from, to).replace(/#.*|[()\\]/g, " ");
      const [, relativeModule, items = ""] = /^(?:from\s+(\S+)\s+)?import\s(.*)/s.exec(text) ?? [];
      const module = relativeModule && resolveRelativeModule(relativeModule, file);
      for (const item of items.split(",")) {
        const [path = "", , alias] = item.trim().split(/\s+/);
        const [root = ""] = path.split(".");
        if (root === "*" && module) starModules.push(module);
        else if (root) paths.set(alias ?? root, module ? `${module}.${path}` : alias ? path : root);
      }
    },
  });
  return { paths, starModules };
}

/** The full name of `dottedName`, if its first part is imported in `source`. */
export function resolveImportedName(
  dottedName: string,
  source: string,
  file = MAIN_FILE,
): string | undefined {
  const [first = "", ...rest] = dottedName.split(".");
  const path = parseImports(source, file).paths.get(first);
  return path && [path, ...rest].join(".");
}
