/** Each step's earlier versions. They are in IndexedDB, so that they use none of the drafts' quota. */
import {
  type AssetRef,
  getMainCode,
  isSameProject,
  MAIN_FILE,
  type Project,
} from "../protocol/project";
import { DATABASE_KEYS } from "./keys";
import { getOtherFiles, type StepRef } from "./model";
import type { Store } from "./store";

export interface Version {
  project: Project;
  /** Milliseconds since 1970. */
  time: number;
  /**
   * `replaced`: a draft that was overwritten by a reset, a file, an import or other code.
   * `imported`: code from a work file or an embed that was older than the draft.
   * `shared-edit`: an edit to code from a link, superseded by an edit to another link's.
   */
  cause: "run" | "shared" | "replaced" | "imported" | "shared-edit";
}
type VersionInfo = Omit<Version, "project">;

/** Per cause, so that many runs never evict a replaced draft. */
const MAX_VERSIONS = 25;

interface HistoryFormat<Stored> {
  getKey(stepRef: StepRef): string;
  encode(versions: Version[]): Stored;
  decode(stored: Stored | undefined): Version[];
}

/** One-file versions, as every release stores them. */
const CODE_HISTORY: HistoryFormat<(VersionInfo & { code: string })[]> = {
  getKey: DATABASE_KEYS.codeHistory,
  encode: (versions) =>
    versions.map(({ project, ...info }) => ({ code: getMainCode(project), ...info })),
  decode: (stored = []) =>
    stored.map(({ code, ...info }) => ({ project: { [MAIN_FILE]: code }, ...info })),
};

interface ProjectHistory {
  /** Each distinct text once, as most files are unchanged from one version to the next. */
  texts: string[];
  versions: (VersionInfo & { files: [path: string, textIndexOrAsset: number | AssetRef][] })[];
}

const PROJECT_HISTORY: HistoryFormat<ProjectHistory> = {
  getKey: DATABASE_KEYS.projectHistory,
  encode(versions) {
    const indexes = new Map<string, number>();
    const internText = (text: string) => {
      if (!indexes.has(text)) indexes.set(text, indexes.size);
      return indexes.get(text) as number;
    };
    const encoded: ProjectHistory["versions"] = versions.map(({ project, ...info }) => ({
      ...info,
      files: Object.entries(project).map(([path, file]) => [
        path,
        typeof file === "string" ? internText(file) : file,
      ]),
    }));
    return { texts: [...indexes.keys()], versions: encoded };
  },
  decode: ({ texts, versions } = { texts: [], versions: [] }) =>
    versions.map(({ files, ...info }) => ({
      ...info,
      project: Object.fromEntries(
        files.map(([path, file]) => [path, typeof file === "number" ? (texts[file] ?? "") : file]),
      ),
    })),
};

const compareByAge = (a: Version, b: Version) => b.time - a.time;

/** Newest first. */
export async function loadVersions(store: Store, stepRef: StepRef): Promise<Version[]> {
  const loadHistory = async <Stored>({ getKey, decode }: HistoryFormat<Stored>) =>
    decode(await store.database.get<Stored>(store.keyPrefix + getKey(stepRef)));
  try {
    const histories = await Promise.all([loadHistory(CODE_HISTORY), loadHistory(PROJECT_HISTORY)]);
    return histories.flat().sort(compareByAge);
  } catch {
    return [];
  }
}

function addVersion(versions: Version[], added: Version): Version[] {
  const sameCause = versions.filter(
    ({ cause, project }) => cause === added.cause && !isSameProject(project, added.project),
  );
  const otherCauses = versions.filter(({ cause }) => cause !== added.cause);
  return [added, ...sameCause.slice(0, MAX_VERSIONS - 1), ...otherCauses].sort(compareByAge);
}

/** Resolves to false where storage is blocked or full. */
export async function saveVersion(
  store: Store,
  stepRef: StepRef,
  project: Project,
  cause: Version["cause"],
  time = Date.now(),
): Promise<boolean> {
  const updateHistory = <Stored>({ getKey, encode, decode }: HistoryFormat<Stored>) =>
    store.database.update<Stored>(store.keyPrefix + getKey(stepRef), (stored) =>
      encode(addVersion(decode(stored), { project, time, cause })),
    );
  try {
    await (getOtherFiles(project) ? updateHistory(PROJECT_HISTORY) : updateHistory(CODE_HISTORY));
    return true;
  } catch {
    return false;
  }
}
