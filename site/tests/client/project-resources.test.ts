import { expect, test, vi } from "vitest";
import { loadRequestedAssets } from "../../src/client/assets";
import { selectWheels } from "../../src/client/packages";

const createWheel = (name: string) => ({ name, url: name, size: 1 });

test("only the project's own assets are loaded, each once, and a lost one is named", async () => {
  const project = {
    "main.py": "",
    "a.png": { hash: "aa", size: 1 },
    "copy of a.png": { hash: "aa", size: 1 },
    "sent.png": { hash: "bb", size: 1 },
    "lost.png": { hash: "cc", size: 1 },
  };
  const loadAsset = vi.fn(async (hash) => (hash === "cc" ? Promise.reject() : new Blob([hash])));
  const { contents, problems } = await loadRequestedAssets(
    project,
    ["aa", "cc", "other"],
    loadAsset,
  );
  expect(loadAsset.mock.calls).toEqual([["aa"], ["cc"]]);
  expect([...contents.keys()]).toEqual(["aa"]);
  expect(problems).toMatchObject([{ code: "missing-asset", parameters: { name: "lost.png" } }]);
});

test.for([
  [{ "main.py": "print('numpy')" }, []],
  [
    { "main.py": "import a", "a.py": "import pymunk, numpy.random" },
    ["micropip", "numpy", "pymunk"],
  ],
  [{ "main.py": "import numpy", "numpy.py": "" }, []],
] as const)("%j needs the wheels %j", ([project, expected]) => {
  const optionalPackages = ["numpy", "pymunk"].map((name) => ({
    importNames: [name],
    wheels: [createWheel("micropip"), createWheel(name)],
  }));
  const wheels = selectWheels({ files: [], wheels: [], network: [], optionalPackages }, project);
  expect(wheels.map(({ name }) => name)).toEqual(expected);
});
