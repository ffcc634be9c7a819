import { expect, test } from "vitest";
import type { ToolClient } from "../../../src/features/tools/client";
import { getImportContext } from "../../../src/features/tools/help/imports";
import {
  fetchImportedHelp,
  fetchMembers,
  fetchModuleNames,
  fetchStarImports,
} from "../../../src/features/tools/help/lookup";

const project = {
  "main.py": "",
  "settings.py": "from game import *\nSPEED = 3\n_hidden = 1\ndef clamp(x):\n    local = x",
  "game/__init__.py": "from .ship import Ship\nfrom settings import SPEED",
  "game/ship.py":
    'class Ship:\n    def fire(self, power):\n        """Shoots."""\n        self.heat = 1',
  "game/rock.py": "class Rock:\n    def split(self): pass",
  "my notes.py": "",
  "ship.png": { hash: "00", size: 1 },
};
const LIBRARY_MEMBERS: Record<string, string[]> = {
  turtle: ["forward"],
  "tkinter.Canvas": ["create_oval"],
};
const client = {
  sendRequest: async (type: string, { path = "" }) =>
    type === "modules"
      ? ["math"]
      : LIBRARY_MEMBERS[path]?.map((name) => ({ name, signature: "()", help: "Help." })),
} as unknown as ToolClient;

const createLookup = (source: string, file = "main.py") => ({ client, project, file, source });
const getNames = (members: { name: string }[]) =>
  [...new Set(members.map(({ name }) => name))].sort();

test.for([
  ["import settings", "settings", ["SPEED", "Ship", "clamp", "rock", "ship"]],
  ["import game.rock as r", "r", ["Rock"]],
  ["from game import Ship\nplayer = Ship()", "player", ["fire", "heat"]],
  ["import game", "unknown", ["fire", "heat", "split"]],
  ["from tkinter import *\ncanvas = Canvas(root)", "canvas", ["create_oval"]],
] as const)("after %j, the members of %s are %j", async ([source, owner, expected]) => {
  expect(getNames(await fetchMembers(createLookup(source), owner))).toEqual(expected);
});

test("a relative import is resolved from the edited file", async () => {
  const lookup = createLookup("from . import rock", "game/ship.py");
  expect(getNames(await fetchMembers(lookup, "rock"))).toEqual(["Rock"]);
});

test("module names are the project's and the library's", async () => {
  expect(await fetchModuleNames(createLookup(""), "")).toEqual(["settings", "game", "math"]);
  expect(getImportContext("from game.r")).toEqual({ module: null, parentPackage: "game" });
  expect(await fetchModuleNames(createLookup(""), "game")).toEqual(["ship", "rock"]);
});

test("a star import supplies names and help", async () => {
  const lookup = createLookup("from turtle import *\nfrom game.rock import *");
  expect(getNames(await fetchStarImports(lookup))).toEqual(["Rock", "forward"]);
  expect((await fetchImportedHelp(lookup, "Rock"))?.help).toBe(
    "Defined on line 1 of game/rock.py.",
  );
});
