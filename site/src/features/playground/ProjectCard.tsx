import { useEffect, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { formatFragment } from "../../storage/fragment";
import type { ProjectSummary } from "../../storage/playground";
import type { Store } from "../../storage/store";
import { Button, Icon } from "../../ui/controls";
import { createDisposer } from "../../ui/disposer";
import { formatDateTime } from "../../ui/format";

function Thumbnail({ store, hash }: { store: Store; hash?: string }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const disposer = createDisposer();
    const showImage = (content: Blob) => {
      const objectUrl = URL.createObjectURL(new Blob([content], { type: "image/png" }));
      if (!disposer.isDisposed) setUrl(objectUrl);
      disposer.add(() => URL.revokeObjectURL(objectUrl));
    };
    if (hash) store.assets.load(hash).then(showImage, () => setUrl(undefined));
    return disposer.dispose;
  }, [hash]);
  if (url) return <img class="thumbnail" src={url} alt="" />;
  return (
    <span class="thumbnail">
      <Icon name="code" />
    </span>
  );
}

interface Props {
  session: LabSession;
  project: ProjectSummary;
  onOpen: () => void;
  onRename: () => void;
  onDuplicate: () => void;
  onDelete: () => void;
}

export function ProjectCard({ session, project, onOpen, onRename, onDuplicate, onDelete }: Props) {
  const { id, name, edited, thumbnail } = project;
  const isOpen = id === session.playground.projectId.value;
  const editTime = formatDateTime(edited, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li class="project-card">
      <a href={formatFragment({ step: id })} aria-current={isOpen || undefined} onClick={onOpen}>
        <Thumbnail store={session.store} hash={thumbnail?.hash} />
        <strong>{name}</strong> {edited > 0 && <small class="faint">{editTime}</small>}
      </a>
      <div class="row end">
        <Button icon="pencil" label={gettext("Rename {name}", { name })} onClick={onRename} />
        <Button icon="copy" label={gettext("Duplicate {name}", { name })} onClick={onDuplicate} />
        <Button icon="trash" label={gettext("Delete {name}", { name })} onClick={onDelete} />
      </div>
    </li>
  );
}
