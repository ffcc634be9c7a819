import { useState } from "preact/hooks";
import { gettext } from "../../i18n";
import { SerializationError } from "../../storage/errors";
import { getStudentName } from "../../storage/step-work";
import type { Store } from "../../storage/store";
import { exportWork } from "../../storage/transfer";
import { Button } from "../../ui/controls";
import { downloadFile } from "../../ui/dom";

export function ExportForm({ store }: { store: Store }) {
  const [typedName, setTypedName] = useState<string | null>(null);
  const name = typedName ?? getStudentName(store);
  const [outcome, setOutcome] = useState({ text: "", hasFailed: false });
  const downloadWork = async () => {
    setOutcome({ text: "", hasFailed: false });
    try {
      const { fileName, missingPaths } = await exportWork(store, name.trim(), downloadFile);
      const sentences = [
        gettext("Look for {fileName} in your downloads.", { fileName }),
        missingPaths.length > 0 &&
          gettext("This browser has lost these files, so add them again: {paths}.", {
            paths: missingPaths.join(", "),
          }),
      ];
      setOutcome({ text: sentences.filter(Boolean).join(" "), hasFailed: missingPaths.length > 0 });
    } catch (error) {
      if (!(error instanceof SerializationError)) throw error;
      setOutcome({ text: error.message, hasFailed: true });
    }
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        downloadWork();
      }}
    >
      <div class="field">
        <label for="fl-student">{gettext("Your name")}</label>
        <input
          id="fl-student"
          required
          pattern=".*\S.*"
          maxLength={80}
          autocomplete="name"
          value={name}
          onInput={(event) => setTypedName(event.currentTarget.value)}
        />
        <Button type="submit" icon="download" variant="primary">
          {gettext("Export")}
        </Button>
      </div>
      <p class={`outcome ${outcome.hasFailed ? "failed" : ""}`} role="status">
        {outcome.text}
      </p>
    </form>
  );
}
