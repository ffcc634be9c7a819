/** The open playground project. In a lab, `isOpen` is false and nothing here has any effect. */
import { batch, computed, effect, untracked } from "@preact/signals";
import { gettext } from "../i18n";
import type { Lab } from "../protocol/page-data";
import { isSameProject, type Project } from "../protocol/project";
import {
  createProject,
  FIRST_PROJECT_ID,
  getLastOpenedId,
  getProjectInfo,
  listProjects,
  PLAYGROUND_SLUG,
  readProjectInfo,
  renameProject,
  setLastOpenedId,
} from "../storage/playground";
import { getSharedEdit, setSharedEdit } from "../storage/shared-edits";
import type { Store } from "../storage/store";
import type { Disposer } from "../ui/disposer";
import type { Draft } from "./draft";
import type { Navigation } from "./navigation";
import type { Notices } from "./notices";
import { createProjectStep } from "./step-resolution";

export const MAX_NAME_LENGTH = 60;
const UNNAMED_SHARED_PROJECT = gettext("Shared project");

/** `name`, or `name` with the lowest number at its end that no playground project has. */
export function createUniqueName(store: Store, name: string): string {
  const usedNames = new Set(listProjects(store).map((project) => project.name));
  let uniqueName = name.slice(0, MAX_NAME_LENGTH);
  const stem = uniqueName.replace(/ \d+$/, "");
  for (let number = 2; usedNames.has(uniqueName); number++) uniqueName = `${stem} ${number}`;
  return uniqueName;
}

interface Dependencies {
  lab: Lab;
  store: Store;
  draft: Draft;
  navigation: Navigation;
  notices: Notices;
  disposer: Disposer;
}

export type Playground = ReturnType<typeof createPlayground>;

export function createPlayground(dependencies: Dependencies) {
  const { lab, store, draft, navigation, notices, disposer } = dependencies;
  const isOpen = lab.slug === PLAYGROUND_SLUG;
  /** Null while a link's project is open. */
  const projectId = computed(() =>
    isOpen && navigation.visitCount.value > 0 && draft.sharedProject.value === null
      ? draft.step.value.id
      : null,
  );
  /** Undefined for a first project that has not been named, and for a link without a name. */
  const projectName = computed(() => {
    if (!isOpen) return;
    if (projectId.value === null) return navigation.sharedName.value?.slice(0, MAX_NAME_LENGTH);
    return readProjectInfo(store, draft.stepRef.value)?.name;
  });
  /** The project's name in the playground, and the lab's title elsewhere. */
  const title = computed(() => {
    if (!isOpen) return lab.title;
    if (projectId.value === null) return projectName.value ?? UNNAMED_SHARED_PROJECT;
    return projectName.value ?? getProjectInfo(store, projectId.value)?.name ?? lab.title;
  });
  const isDeleted = computed(
    () =>
      projectId.value !== null &&
      projectId.value !== FIRST_PROJECT_ID &&
      !readProjectInfo(store, draft.stepRef.value) &&
      !draft.hasDraft.value,
  );

  /** The untouched first project is listed only while it is the only one, unless it is stored. */
  function storeOpenProject(): void {
    if (projectId.value === null || draft.hasDraft.value) return;
    renameProject(store, projectId.value, title.value, draft.starterProject.value);
  }

  function openNewProject(name: string, project: Project): void {
    storeOpenProject();
    navigation.goToStep(createProject(store, name, project));
  }

  function openLastProject(): void {
    navigation.goToStep(getLastOpenedId(store), { replace: true });
  }

  /** Makes the link's project a new project. As in a lab, that does not run it. */
  function keepSharedProject(): void {
    const [project, name] = [draft.project.value, createUniqueName(store, title.value)];
    batch(() => {
      const id = createProject(store, name, project);
      if (isSameProject(getSharedEdit(store, draft.stepRef.value)?.project, project)) {
        setSharedEdit(store, draft.stepRef.value, undefined);
      }
      draft.step.value = createProjectStep(lab, id);
      draft.sharedProject.value = null;
    });
    notices.showNotice({
      text: gettext("This copy is now yours. It is in Projects as “{name}”.", { name }),
    });
  }

  if (isOpen) {
    disposer.add(
      effect(() => {
        const id = projectId.value;
        if (id !== null) untracked(() => setLastOpenedId(store, id));
      }),
      // Another tab may delete it.
      effect(() => {
        if (isDeleted.value) untracked(openLastProject);
      }),
    );
  }

  return {
    isOpen,
    projectId,
    projectName,
    title,
    storeOpenProject,
    openNewProject,
    openLastProject,
    keepSharedProject,
  };
}
