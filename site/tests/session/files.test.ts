/** A step's project on its way out and in: zips, .py files and the link to the full lab. */
import { expect, test, vi } from "vitest";
import type { LabSession } from "../../src/session/lab-session";
import { parseFragment } from "../../src/storage/fragment";
import { getProjectRef, saveProjectInfo } from "../../src/storage/playground";
import { encodeProject } from "../../src/storage/project-link";
import { saveStepWork } from "../../src/storage/step-work";
import { readZip } from "../../src/storage/zip";
import { createTestSession, STARTER, startTestSession } from "../support/session";

type TestContext = Awaited<ReturnType<typeof startTestSession>>;

const createDownload = (name: string, size = 1) => ({ name, url: name, size });

/** Gives the lab a file, a stage and a package. */
function addLabResources({ lab, draft }: LabSession): void {
  vi.stubGlobal("fetch", async () => new Response("hello"));
  vi.stubGlobal("location", { href: "https://labs.test/squares/" });
  lab.resources.files.push(createDownload("words.txt", 5));
  const wheels = [
    "micropip-1-py3-none-any.whl",
    "a_b-2.0-py3-none-any.whl",
    "c-3-py3-none-any.whl",
  ];
  lab.resources.wheels.push(...wheels.map((name) => createDownload(name)));
  draft.step.value.stage = "<p>";
}

async function downloadZip({ session, page }: TestContext): Promise<File> {
  await session.files.downloadZip();
  const [name = "", content = ""] = vi.mocked(page.environment.downloadFile).mock.lastCall ?? [];
  return new File([content], name);
}

async function readTexts(zip: File): Promise<Record<string, string>> {
  const { files } = await readZip(zip);
  const entries = files.map(async ({ path, content }) => [path, await content.text()]);
  return Object.fromEntries(await Promise.all(entries));
}

test("a zip has what the lab supplies, and opens in that step without it", async () => {
  const context = await startTestSession();
  const { draft, files } = context.session;
  addLabResources(context.session);
  const project = { "main.py": "import ship", "ship.py": "" };
  draft.setProject(project);
  const zip = await downloadZip(context);
  expect(await readTexts(zip)).toEqual({
    ...project,
    "words.txt": "hello",
    "stage.html": "<p>",
    "requirements.txt": "a_b==2.0\nc==3\n",
  });
  draft.resetProject();
  await files.openCode(zip);
  expect(draft.project.value).toEqual(project);
});

test("a project's own versions of the lab's files are kept, both ways", async () => {
  const context = await startTestSession();
  const { draft, files } = context.session;
  addLabResources(context.session);
  const project = { "main.py": "", "words.txt": "mine", "stage.html": "<b>" };
  draft.setProject({ ...project, "requirements.txt": "A-B>=1" });
  const zip = await downloadZip(context);
  draft.resetProject();
  await files.openCode(zip);
  expect(draft.project.value).toEqual({ ...project, "requirements.txt": "A-B>=1\nc==3\n" });
});

test("an invalid zip is named, and changes nothing", async () => {
  const { session } = await startTestSession();
  await session.files.openCode(new File(["text"], "Game.ZIP"));
  expect(session.notices.currentNotice.value?.text).toContain("Game.ZIP is not a zip");
  expect(session.draft.project.value).toEqual({ "main.py": STARTER });
});

test("a .py file joins the student's own files, and not those of an open link", async () => {
  const { session, page } = await startTestSession();
  session.draft.setProject({ "main.py": "", "mine.py": "" });
  const code = await encodeProject({ "main.py": "", "theirs.py": "" }, vi.fn());
  await page.navigateTo(`#paint-it?code=${code}`);
  await session.files.openCode(new File(["x = 1"], "x.py"));
  expect(session.draft.project.value).toEqual({ "main.py": "x = 1", "mine.py": "" });
});

test.for([true, false])("the full lab gets a project's assets (own link: %s)", async (isOwn) => {
  const embed = await startTestSession({ fragment: "#paint-it?embed" });
  const asset = await embed.store.assets.put(Uint8Array.of(0xff));
  const project = { "main.py": "", "ship.py": "", "a.png": asset };
  embed.session.draft.setProject(project);
  const { hash } = new URL(await embed.session.handoff.createHandoffUrl());
  const { session, page, store } = createTestSession({ fragment: hash });
  page.environment.isOpenedBySamePage = () => isOwn;
  await session.start();
  expect(session.draft.project.value).toEqual(project);
  expect(session.draft.sharedProject.value === null).toBe(isOwn);
  expect((await store.assets.load(asset.hash)).size).toBe(1);
});

test("the full playground opens the embed's project, although its own has that id", async () => {
  const firstProject = getProjectRef("playground");
  const embed = createTestSession({ slug: "playground", fragment: "#playground?embed" });
  const storeProject = ({ store }: TestContext, code: string, created: string) => {
    saveStepWork(store, firstProject, { project: { "main.py": code } });
    saveProjectInfo(store, firstProject, { created });
  };
  storeProject(embed, "embedded", "2026-01-01T00:00:00.000Z");
  await embed.session.start();
  const { hash } = new URL(await embed.session.handoff.createHandoffUrl());
  const full = createTestSession({ slug: "playground", fragment: hash });
  storeProject(full, "local", "2026-02-02T00:00:00.000Z");
  full.page.environment.isOpenedBySamePage = () => true;
  await full.session.start();
  expect(full.session.draft.project.value).toEqual({ "main.py": "embedded" });
  expect(parseFragment(full.page.environment.getFragment()).step).not.toBe("playground");
});
