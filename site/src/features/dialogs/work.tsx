/** My work: export, import, orphaned code, and deletion of all work. */
import { useState } from "preact/hooks";
import { gettext, ngettext } from "../../i18n";
import { listPaths, type Project } from "../../protocol/project";
import { SerializationError } from "../../storage/errors";
import { collectSteps } from "../../storage/exported-steps";
import { formatStepPath } from "../../storage/keys";
import { type MergeResult, mergeWork } from "../../storage/merge";
import { countEntries } from "../../storage/merge-entries";
import type { StepRef } from "../../storage/model";
import { PLAYGROUND_SLUG } from "../../storage/playground";
import { getStepEntries } from "../../storage/step-entries";
import {
  listOrphanedCode,
  listOrphanedEntrySteps,
  type StepPredicate,
} from "../../storage/step-work";
import type { Store } from "../../storage/store";
import { clearWork, importWork } from "../../storage/transfer";
import { readWorkFile } from "../../storage/work-file";
import { Button, FileButton } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";
import { downloadFile } from "../../ui/dom";
import { AnswerList } from "../questions/AnswerList";
import { ExportForm } from "./ExportForm";

interface Props {
  store: Store;
}

function Summary({ store }: Props) {
  const steps = collectSteps(store);
  const drafts = steps.filter(([, work]) => work.project);
  const projectCount = drafts.filter(([{ lab }]) => lab === PLAYGROUND_SLUG).length;
  const draftCount = drafts.length - projectCount;
  const sharedEditCount = steps.filter(([, work]) => work.shared).length;
  const { answerCount, cellCount } = countEntries(steps);
  if (drafts.length + sharedEditCount + answerCount + cellCount === 0)
    return <p>{gettext("You have not changed any code yet.")}</p>;
  const sentences = [
    draftCount > 0 &&
      ngettext("You have code in {count} step.", "You have code in {count} steps.", draftCount),
    answerCount > 0 &&
      ngettext(
        "You have answered {count} question.",
        "You have answered {count} questions.",
        answerCount,
      ),
    cellCount > 0 &&
      ngettext("You have changed {count} cell.", "You have changed {count} cells.", cellCount),
    projectCount > 0 &&
      ngettext(
        "You have {count} project in the playground.",
        "You have {count} projects in the playground.",
        projectCount,
      ),
    sharedEditCount > 0 &&
      ngettext(
        "Your changes to shared code in {count} step are exported too, but count as an answer only if you keep a copy.",
        "Your changes to shared code in {count} steps are exported too, but count as an answer only if you keep a copy.",
        sharedEditCount,
      ),
    store.error.value
      ? gettext("This browser is not saving your work.")
      : gettext(
          "Your work is saved only in this browser, which may delete it after a week away. Export it to be safe.",
        ),
  ];
  return <p>{sentences.filter(Boolean).join(" ")}</p>;
}

function describeMerge({
  importedCount,
  importedProjectCount,
  replacedCount,
  outdated,
  skippedCount,
  answerCount,
  cellCount,
}: MergeResult): string {
  const stepCount = importedCount - importedProjectCount;
  const sentences = [
    (stepCount > 0 || importedCount + outdated.length + answerCount + cellCount === 0) &&
      ngettext(
        "Imported the code of {count} step.",
        "Imported the code of {count} steps.",
        stepCount,
      ),
    importedProjectCount &&
      ngettext(
        "Imported {count} playground project.",
        "Imported {count} playground projects.",
        importedProjectCount,
      ),
    replacedCount &&
      ngettext(
        "In {count} of them, the code that was here is now in History.",
        "In {count} of them, the code that was here is now in History.",
        replacedCount,
      ),
    outdated.length &&
      ngettext(
        "In {count} step, the code here is newer, so it stays, and the file’s code is in History.",
        "In {count} steps, the code here is newer, so it stays, and the file’s code is in History.",
        outdated.length,
      ),
    skippedCount &&
      ngettext(
        "{count} step kept the code that was here, as History cannot be saved.",
        "{count} steps kept the code that was here, as History cannot be saved.",
        skippedCount,
      ),
    answerCount && ngettext("Imported {count} answer.", "Imported {count} answers.", answerCount),
    cellCount &&
      ngettext(
        "Imported the code of {count} cell.",
        "Imported the code of {count} cells.",
        cellCount,
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}

function ImportSection({ store }: Props) {
  const [outcome, setOutcome] = useState({ text: "", hasFailed: false });
  const [outdated, setOutdated] = useState<MergeResult["outdated"]>([]);
  const showResult = (result: MergeResult) => {
    setOutcome({ text: describeMerge(result), hasFailed: result.skippedCount > 0 });
    setOutdated(result.outdated);
  };
  const importFile = async (file: File) => {
    try {
      showResult(await importWork(store, await readWorkFile(file)));
    } catch (error) {
      if (!(error instanceof SerializationError)) throw error;
      setOutcome({ text: error.message, hasFailed: true });
      setOutdated([]);
    }
  };
  // A computer's clock can be wrong, and one accidental key press makes a stale draft the newer.
  const overwriteDrafts = () =>
    mergeWork(store, { steps: outdated }, { overwrites: true }).then(showResult);
  return (
    <section>
      <div class="with-action">
        <div>
          <h3>{gettext("Import")}</h3>
          <p>{gettext("Bring in a file that you exported before.")}</p>
        </div>
        <FileButton icon="upload" accept=".json" onFile={importFile}>
          {gettext("Import a file")}
        </FileButton>
      </div>
      <p class={`outcome ${outcome.hasFailed ? "failed" : ""}`} role="status">
        {outcome.text}
      </p>
      {outdated.length > 0 && (
        <button type="button" class="link" onClick={overwriteDrafts}>
          {gettext("Use the file’s code instead")}
        </button>
      )}
    </section>
  );
}

function OrphanedProject({
  store,
  stepRef,
  project,
}: Props & { stepRef: StepRef; project: Project }) {
  const { lab, step } = stepRef;
  const paths = listPaths(project);
  const downloadProjectFile = async (path: string) => {
    const file = project[path] ?? "";
    const fileName = paths.length === 1 ? `${lab}-${step}.py` : path;
    downloadFile(fileName, typeof file === "string" ? file : await store.assets.load(file.hash));
  };
  return (
    <details>
      <summary>{`${lab}: ${step}`}</summary>
      {paths.map((path) => (
        <div key={path}>
          {typeof project[path] === "string" && <pre>{project[path]}</pre>}
          <Button icon="download" variant="small" onClick={() => downloadProjectFile(path)}>
            {paths.length === 1 ? gettext("Download") : gettext("Download {path}", { path })}
          </Button>
        </div>
      ))}
    </details>
  );
}

function OrphanedEntries({ store, stepRef }: Props & { stepRef: StepRef }) {
  return (
    <details>
      <summary>{`${stepRef.lab}: ${stepRef.step}`}</summary>
      <AnswerList answers={Object.entries(getStepEntries(store, stepRef, "answers"))} />
      {Object.entries(getStepEntries(store, stepRef, "cells")).map(([id, { code }]) => (
        <pre key={id}>{code}</pre>
      ))}
    </details>
  );
}

function OrphanedWorkSection({ store, stepExists }: Props & { stepExists: StepPredicate }) {
  const orphanedProjects = listOrphanedCode(store, stepExists);
  const entrySteps = listOrphanedEntrySteps(store, stepExists);
  if (orphanedProjects.length + entrySteps.length === 0) return null;
  return (
    <section>
      <h3>{gettext("From steps that were renamed or removed")}</h3>
      <div class="orphaned-work">
        {orphanedProjects.map(([stepRef, project]) => (
          <OrphanedProject key={formatStepPath(stepRef)} {...{ store, stepRef, project }} />
        ))}
        {entrySteps.map((stepRef) => (
          <OrphanedEntries key={`${formatStepPath(stepRef)}:`} {...{ store, stepRef }} />
        ))}
      </div>
    </section>
  );
}

function ClearSection({ store }: Props) {
  const [isConfirming, setIsConfirming] = useState(false);
  // The reload also empties the editor's undo history.
  const clearAndReload = () => clearWork(store).finally(() => location.reload());
  return (
    <section>
      <div class="with-action">
        <div>
          <h3>{gettext("On a shared computer")}</h3>
          <p>{gettext("Export your work, then clear it for the next person.")}</p>
        </div>
        <Button onClick={() => setIsConfirming(!isConfirming)}>
          {isConfirming ? gettext("Keep my work") : gettext("Clear my work")}
        </Button>
      </div>
      {isConfirming && (
        <div class="notice warning" role="alert">
          <p>
            {gettext(
              "This deletes your code, projects, history and progress in every lab here. It cannot be undone.",
            )}
          </p>
          <Button variant="danger" onClick={clearAndReload}>
            {gettext("Delete it all")}
          </Button>
        </div>
      )}
    </section>
  );
}

export function showWorkDialog(store: Store, stepExists: StepPredicate): void {
  showDialog(gettext("My work"), () => (
    <>
      <Summary store={store} />
      <OrphanedWorkSection store={store} stepExists={stepExists} />
      <section>
        <h3>{gettext("Export")}</h3>
        <p>{gettext("One file with all your work, to hand in or to take to another computer.")}</p>
        <ExportForm store={store} />
      </section>
      <ImportSection store={store} />
      <ClearSection store={store} />
    </>
  ));
}
