import { expect, test, vi } from "vitest";
import { createUniqueName } from "../../src/session/playground";
import { createProject, deleteProject, listProjects } from "../../src/storage/playground";
import { encodeProject } from "../../src/storage/project-link";
import { startTestSession } from "../support/session";
import { createTestStore } from "../support/store";

const GAME = { "main.py": "import ship", "ship.py": "", "stage.html": "<p>" };

async function startPlayground(fragment = "") {
  const store = createTestStore();
  const pongId = createProject(store, "Pong", { "main.py": "pong" });
  const snakeId = createProject(store, "Snake", { "main.py": "snake" });
  return { ...(await startTestSession({ slug: "playground", store, fragment })), pongId, snakeId };
}

test("a fragment without an id opens the last project, and gets its id", async () => {
  const { session, page, pongId, snakeId } = await startPlayground();
  for (const [id, name] of [
    [pongId, "Pong"],
    [snakeId, "Snake"],
  ]) {
    await page.navigateTo(`#${id}`);
    await page.navigateTo("");
    expect([session.playground.title.value, page.environment.getFragment()]).toEqual([
      name,
      `#${id}`,
    ]);
  }
});

test("another browser's project is reported, and not played", async () => {
  const { session } = await startPlayground("#0123456789?play");
  expect(session.notices.currentNotice.value?.text).toContain("not in this browser");
  expect(session.navigation.isPlayView.value).toBe(false);
});

test("the deletion of the open project opens another", async () => {
  const { session, page, store, pongId, snakeId } = await startPlayground();
  await page.navigateTo(`#${pongId}`);
  await deleteProject(store, pongId);
  expect(page.environment.getFragment()).toBe(`#${snakeId}`);
  expect(session.draft.project.value).toEqual({ "main.py": "snake" });
});

test("a play link waits for Run, stays untrusted in both views, and is kept as a new project", async () => {
  const code = await encodeProject(GAME, vi.fn());
  const { session, page, store, stage } = await startPlayground(`#?play&code=${code}&name=Pong`);
  const { navigation, playground, runs } = session;
  expect([navigation.isPlayView.value, stage.programs]).toEqual([true, []]);
  for (const play of [false, true]) await page.navigateTo(navigation.getViewHref({ play }));
  expect(stage.programs).toEqual([]);
  runs.runCode();
  await page.navigateTo(navigation.getViewHref({ play: false }));
  expect(navigation.isPlayView.value).toBe(false);
  expect(runs.currentRun.value?.program).toMatchObject({ project: GAME, untrusted: true });

  playground.keepSharedProject();
  const names = listProjects(store).map(({ name }) => name);
  expect(names.sort()).toEqual(["Pong", "Pong 2", "Snake"]);
  expect(page.environment.getFragment()).toBe(`#${playground.projectId.value}`);
  expect([session.draft.project.value, stage.programs.length]).toEqual([GAME, 1]);
});

test("leaving the play view keeps the run, and updates the fragment", async () => {
  const { session, page, stage } = await startTestSession({ fragment: "#paint-it?embed&play" });
  session.navigation.leavePlayView();
  expect(session.navigation.isPlayView.value).toBe(false);
  expect([page.environment.getFragment(), stage.programs.length]).toEqual(["#paint-it?embed", 1]);
});

test("a damaged play link is reported, and does not play the student's own code", async () => {
  const { session } = await startTestSession({ fragment: "#paint-it?play&code=2.AAAA" });
  expect(session.notices.currentNotice.value?.text).toContain("cut short or damaged");
  expect(session.navigation.isPlayView.value).toBe(false);
});

test.for([
  ["Tetris", "Tetris"],
  ["Pong", "Pong 3"],
  ["Pong 2", "Pong 3"],
] as const)("the unique name for %s is %s", ([name, expected]) => {
  const store = createTestStore();
  for (const usedName of ["Pong", "Pong 2"]) createProject(store, usedName, GAME);
  expect(createUniqueName(store, name)).toBe(expected);
});
