import { useLayoutEffect, useRef } from "preact/hooks";
import { gettext } from "../../i18n";
import { MAX_NAME_LENGTH } from "../../session/playground";
import { Button } from "../../ui/controls";

const INPUT_ID = "fl-project-name";

interface Props {
  initialName: string;
  submitLabel: string;
  /** Gets `initialName` if the input is blank. */
  onSubmit: (name: string) => void;
  onCancel: () => void;
}

export function NameForm({ initialName, submitLabel, onSubmit, onCancel }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <form
      class="field name-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(input.current?.value.trim() || initialName);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        // The default action closes the dialog.
        event.preventDefault();
        onCancel();
      }}
    >
      <label for={INPUT_ID}>{gettext("Project name")}</label>
      <input
        id={INPUT_ID}
        ref={input}
        defaultValue={initialName}
        maxLength={MAX_NAME_LENGTH}
        autocomplete="off"
      />
      <Button type="submit" variant="primary">
        {submitLabel}
      </Button>
      <Button onClick={onCancel}>{gettext("Cancel")}</Button>
    </form>
  );
}
