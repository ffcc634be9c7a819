/** The Python that loads a file. */

import { gettext } from "../../i18n";
import { getBaseName, getExtension, getMediaKind, removeExtension } from "./file-types";

const IDENTIFIER = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;
const KEYWORDS =
  "False None True and as assert async await break class continue def del elif else\n  except finally for from global if import in is lambda nonlocal not or pass raise return try while\n  with yield".split(
    /\s+/,
  );

/** Undefined if no `import` statement can name `path`. */
export function getImportStatement(path: string): string | undefined {
  const names = path.replace(/(\/__init__)?\.py$/, "").split("/");
  const isImportable = (name: string) => IDENTIFIER.test(name) && !KEYWORDS.includes(name);
  if (!path.endsWith(".py") || !names.every(isImportable)) return;
  const moduleName = names.pop();
  return names.length ? `from ${names.join(".")} import ${moduleName}` : `import ${moduleName}`;
}

export function getLoadingSnippet(path: string, isText: boolean): string {
  // A JSON string is also a Python string literal.
  const name = JSON.stringify(path);
  switch (getMediaKind(path)) {
    case "image":
      return `from js import Image\npicture = Image.new()\npicture.src = ${name}`;
    case "audio":
      return `from js import Audio\nsound = Audio.new(${name})\nsound.play()`;
    case "font": {
      // `ctx.font` takes this without quotes, which needs a CSS identifier.
      const family = removeExtension(getBaseName(path)).replace(/^\P{L}+|[^\p{L}\p{N}]/gu, "");
      return [
        "from js import FontFace, document",
        `with open(${name}, "rb") as file:`,
        `    document.fonts.add(FontFace.new("${family || "MyFont"}", file.read()))`,
        `# ${gettext("Then: {code}", { code: `ctx.font = "32px ${family || "MyFont"}"` })}`,
      ].join("\n");
    }
  }
  if (!isText) return `with open(${name}, "rb") as file:\n    data = file.read()`;
  switch (getExtension(path)) {
    case "json":
      return `import json\nwith open(${name}) as file:\n    data = json.load(file)`;
    case "csv":
      return `import csv\nwith open(${name}) as file:\n    rows = list(csv.reader(file))`;
    default:
      return `with open(${name}) as file:\n    text = file.read()`;
  }
}
