/**
 * Transfers work from an embed to the full lab, whose storage browsers keep in another partition.
 * It is sent in the link's fragment, as a course page's Cross-Origin-Opener-Policy or a middle
 * click leaves the new tab with no `opener` to exchange messages with.
 */

import { gettext, ngettext } from "../i18n";
import type { Lab } from "../protocol/page-data";
import { markUnexported } from "../storage/backup";
import { EXPORT_ADVICE, SerializationError } from "../storage/errors";
import { collectSteps } from "../storage/exported-steps";
import { formatFragment } from "../storage/fragment";
import { decodePayload, encodePayload, type SizeLimit } from "../storage/link-encoding";
import { getProjectRef, listProjectIds, readProjectInfo } from "../storage/playground";
import { encodeProject } from "../storage/project-link";
import type { Store } from "../storage/store";
import type { WorkFile } from "../storage/work-file";
import type { Draft } from "./draft";
import type { SessionEnvironment } from "./environment";
import { isContentError } from "./failures";
import type { Notice } from "./notices";

/** Firefox rejects a URL of over 1,048,576 characters. */
const MAX_URL_LENGTH = 1_000_000;
const WORK_LIMIT = { maxBytes: 50_000_000, errorCode: "work-too-large" } satisfies SizeLimit;

interface Dependencies {
  lab: Lab;
  store: Store;
  draft: Draft;
  environment: SessionEnvironment;
}

interface HandoffResult {
  notice: Notice;
  /** From an untrusted link: its code for the step, to be opened as shared code. */
  encodedCode?: string;
  /** The id that the embed's playground project has here. */
  stepId?: string;
}

async function acceptWork(store: Store, workFile: WorkFile): Promise<Notice> {
  markUnexported(store);
  const { mergeWork } = await import("../storage/merge");
  const { replacedCount, outdated, skippedCount } = await mergeWork(store, workFile);
  const conflictCount = replacedCount + outdated.length;
  const sentences = [
    skippedCount === 0 && gettext("Your work from the course page is here."),
    conflictCount > 0 &&
      ngettext(
        "In {count} step you had other code here. The newer code is in the editor, and the older is in History.",
        "In {count} steps you had other code here. The newer code is in the editor, and the older is in History.",
        conflictCount,
      ),
    skippedCount > 0 &&
      ngettext(
        "{count} step kept the code that was here, as History cannot be saved. Your other code is still in the course page.",
        "{count} steps kept the code that was here, as History cannot be saved. Your other code is still in the course page.",
        skippedCount,
      ),
  ];
  return { text: sentences.filter(Boolean).join(" "), isWarning: skippedCount > 0 };
}

/** A project keeps its creation time, but gets a new id if another project here has its own. */
function findProjectId(store: Store, created: string | undefined): string | undefined {
  if (created === undefined) return;
  return listProjectIds(store).find(
    (id) => readProjectInfo(store, getProjectRef(id))?.created === created,
  );
}

export type Handoff = ReturnType<typeof createHandoff>;

export function createHandoff({ lab, store, draft, environment }: Dependencies) {
  function getFullLabUrl(encodedCode?: string, encodedWork?: string): string {
    const fragment = formatFragment({ step: draft.step.value.id, encodedCode, encodedWork });
    return environment.getPageUrl() + fragment;
  }

  /** Throws `SerializationError` if the work, or the shared project, is too large for a URL. */
  async function createHandoffUrl(): Promise<string> {
    const steps = collectSteps(store);
    const [{ loadStepAssets }, { serializeWorkFile }] = await Promise.all([
      import("../storage/transfer"),
      import("../storage/work-file"),
    ]);
    const assets = await loadStepAssets(store, steps, WORK_LIMIT);
    // Without `exported`, a draft of unknown age never replaces the full lab's.
    const workText = serializeWorkFile({ student: "", steps, assets });
    const sharedProject = draft.sharedProject.value;
    const url = getFullLabUrl(
      sharedProject ? await encodeProject(sharedProject, store.assets.load) : undefined,
      steps.length > 0 ? await encodePayload(workText, WORK_LIMIT) : undefined,
    );
    if (url.length > MAX_URL_LENGTH) {
      throw new SerializationError("work-too-large", { maxBytes: MAX_URL_LENGTH });
    }
    return url;
  }

  /** `isPageLoad` is false after a `hashchange`, which does not update the referrer. */
  async function receiveWork(
    encodedWork: string,
    stepId: string,
    isPageLoad: boolean,
  ): Promise<HandoffResult> {
    try {
      const text = await decodePayload(encodedWork, WORK_LIMIT);
      const { readWorkFile } = await import("../storage/work-file");
      const workFile = await readWorkFile(new File([text], gettext("The work in this link")));
      const [, work] =
        workFile.steps.find(([ref]) => ref.lab === lab.slug && ref.step === stepId) ?? [];
      // Anyone can write a fragment, but only this lab's own page can be the referrer.
      if (isPageLoad && environment.isOpenedBySamePage()) {
        const notice = await acceptWork(store, workFile);
        return { notice, stepId: findProjectId(store, work?.created) };
      }
      const loadAsset = async (hash: string) => {
        const bytes = workFile.assets?.get(hash);
        if (!bytes) throw new Error(`The link's work has no asset with hash ${hash}`);
        return new Blob([bytes as Uint8Array<ArrayBuffer>]);
      };
      const reason = gettext(
        "The work in this link was not added to yours, as it could be anyone’s.",
      );
      return {
        notice: {
          text: `${reason} ${gettext("Is it your own?")} ${EXPORT_ADVICE}`,
          isWarning: true,
        },
        encodedCode: work?.project && (await encodeProject(work.project, loadAsset)),
      };
    } catch (error) {
      if (!isContentError(error)) throw error;
      return { notice: { text: error.message, isWarning: true } };
    }
  }

  return { getFullLabUrl, createHandoffUrl, receiveWork };
}
