import { gettext } from "../../i18n";
import type { NoticeAction } from "../../session/notices";
import { hasUnsavedWork } from "../../storage/step-work";
import { Button } from "../../ui/controls";
import { useSession } from "./context";
import { openNewStarterDialog, openWorkDialog } from "./lazy-dialogs";

interface BannerProps {
  text: string;
  isWarning?: boolean;
  actions: NoticeAction[];
  onDismiss?: () => void;
}

function Banner({ text, isWarning, actions, onDismiss }: BannerProps) {
  const { editor } = useSession();
  // The button is about to be removed, so a keyboard user's focus moves to the editor.
  const createClickHandler = (onSelect: () => void) => (event: MouseEvent) => {
    if (event.detail === 0) editor.focus();
    onSelect();
  };
  return (
    <div class={`notice ${isWarning ? "warning" : ""}`}>
      <p>{text}</p>
      <div class="row">
        {actions.map(({ label, onSelect }) => (
          <Button key={label} variant="small" onClick={createClickHandler(onSelect)}>
            {label}
          </Button>
        ))}
        {onDismiss && (
          <Button
            icon="close"
            label={gettext("Dismiss")}
            variant="small"
            onClick={createClickHandler(onDismiss)}
          />
        )}
      </div>
    </div>
  );
}

function SharedCodeBanner() {
  const { draft, navigation, playground } = useSession();
  // An empty id stands for the playground project that was last open.
  const closeSharedCode = () => navigation.goToStep(playground.isOpen ? "" : draft.step.value.id);
  return (
    <Banner
      text={
        playground.isOpen
          ? gettext("This is shared code from a link. Your own projects are untouched.")
          : gettext("This is shared code from a link. Your own work on this step is untouched.")
      }
      actions={[
        {
          label: gettext("Keep a copy"),
          onSelect: (playground.isOpen ? playground : draft).keepSharedProject,
        },
        { label: gettext("Back to my code"), onSelect: closeSharedCode },
      ]}
    />
  );
}

function StorageErrorBanner() {
  const session = useSession();
  const { store, isEmbedded, files } = session;
  // Course pages often block an iframe's storage. That matters only once there is work to lose.
  if (!store.error.value || (isEmbedded && !hasUnsavedWork(store))) return null;

  return (
    <Banner
      isWarning
      text={
        store.error.value === "full"
          ? gettext(
              "Your work is not being saved, as this browser’s storage is full. Download it before you leave.",
            )
          : gettext(
              "Your work is not being saved, as this browser’s storage is blocked. Download it before you leave.",
            )
      }
      actions={[
        { label: gettext("Download this code"), onSelect: files.downloadCode },
        { label: gettext("Export all work"), onSelect: () => openWorkDialog(session) },
      ]}
    />
  );
}

/** The page-level banners, the toast, and the live region for announcements. */
export function PageNotices() {
  const session = useSession();
  const { draft, notices } = session;
  const { text, count } = notices.announcement.value;
  const notice = notices.currentNotice.value;
  return (
    <>
      <div role="alert">
        <StorageErrorBanner />
      </div>
      {draft.sharedProject.value !== null && <SharedCodeBanner />}
      {draft.hasStarterChanged.value && (
        <Banner
          text={gettext(
            "Your teacher has changed this step’s starting code. Your own code is kept.",
          )}
          actions={[
            {
              label: gettext("See the new version"),
              onSelect: () => openNewStarterDialog(session),
            },
            { label: gettext("Keep mine"), onSelect: draft.declineStarter },
          ]}
        />
      )}
      {notice && (
        <div class="toast">
          <Banner
            {...notice}
            actions={notice.action ? [notice.action] : []}
            onDismiss={notices.dismissNotice}
          />
        </div>
      )}
      <div class="visually-hidden" role="status">
        <p key={count}>{text}</p>
      </div>
    </>
  );
}
