import { gettext, ngettext } from "../../i18n";
import { Icon } from "../../ui/controls";
import { useSession } from "../workspace/context";
import { openWrittenFilesDialog } from "./lazy-dialogs";

/** Appears under the output once the program has written a file. */
export function WrittenFilesBar() {
  const session = useSession();
  const writtenFiles = session.runs.writtenFiles.value;
  const [first] = writtenFiles;
  if (!first) return null;
  return (
    <p class="written-files">
      <Icon name="file" />
      <span>
        {writtenFiles.length === 1
          ? gettext("Your program wrote {name}.", { name: first.name })
          : ngettext(
              "Your program wrote {count} file.",
              "Your program wrote {count} files.",
              writtenFiles.length,
            )}
      </span>
      <button type="button" class="link" onClick={() => openWrittenFilesDialog(session)}>
        {writtenFiles.length === 1 ? gettext("View the file") : gettext("View the files")}
      </button>
    </p>
  );
}
