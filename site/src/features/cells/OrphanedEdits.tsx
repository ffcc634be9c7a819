import { gettext } from "../../i18n";
import { Button } from "../../ui/controls";
import { useNotebook } from "./context";

export function OrphanedEdits() {
  const orphanedEdits = useNotebook().edits.orphanedEdits.value;
  if (!orphanedEdits.length) return null;
  return (
    <details class="orphaned-edits">
      <summary>{gettext("Earlier code from your cells in this step")}</summary>
      {orphanedEdits.map(({ id, code, deleteEdit }) => (
        <div key={id}>
          <pre class="orphaned-code">{code}</pre>
          <Button icon="trash" variant="small quiet" onClick={deleteEdit}>
            {gettext("Delete")}
          </Button>
        </div>
      ))}
    </details>
  );
}
