import { expect, test } from "vitest";
import { findImportedModules } from "../../src/protocol/stage-modules";

const MODULES = ["tkinter", "turtle"];

test.each([
  ["import turtle", MODULES],
  ["\ufeffimport turtle as t\r\n", MODULES],
  ["import math, turtle", MODULES],
  ["x = 1; from turtle import *", MODULES],
  ["try: import tkinter.ttk as ttk", ["tkinter"]],
  ["def main():\n\tfrom tkinter.font import Font", ["tkinter"]],
  ["# import turtle\nprint('import tkinter')", []],
  ["import turtles, pets.turtle, math as turtle", []],
  ["from pets import turtle", []],
])("%j imports %j", (code, expected) => {
  expect(findImportedModules({ "main.py": code }, MODULES)).toEqual(expected);
});

test("every Python file of a project is scanned, and no other file", () => {
  const project = { "main.py": "", "ui/menu.py": "import tkinter", "notes.txt": "import turtle" };
  expect(findImportedModules(project, MODULES)).toEqual(["tkinter"]);
});
