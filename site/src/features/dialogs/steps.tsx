import { useState } from "preact/hooks";
import { gettext } from "../../i18n";
import type { LabSession } from "../../session/lab-session";
import { Icon } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";

function StepList({ session, close }: { session: LabSession; close: () => void }) {
  const { lab, draft, navigation } = session;
  const [query, setQuery] = useState("");
  const matches = lab.steps
    .map((target, index) => ({ target, label: `${index + 1}. ${target.title}` }))
    .filter(({ label }) => label.toLowerCase().includes(query.trim().toLowerCase()));
  return (
    <>
      <form
        class="field"
        onSubmit={(event) => {
          event.preventDefault();
          const target = lab.steps[Number(query) - 1] ?? matches[0]?.target;
          if (!target) return;
          close();
          location.hash = navigation.getStepHref(target);
        }}
      >
        <label for="fl-step-query">{gettext("Find a step by its number or title")}</label>
        <input
          id="fl-step-query"
          autofocus
          autocomplete="off"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </form>
      <ul class="step-list">
        {matches.map(({ target, label }) => (
          <li key={target.id}>
            <a
              href={navigation.getStepHref(target)}
              aria-current={target === draft.step.value ? "step" : undefined}
              onClick={close}
            >
              {label}
              {draft.completedSteps.value.has(target) && (
                <>
                  <Icon name="check" />
                  <span class="visually-hidden"> {gettext("(done)")}</span>
                </>
              )}
            </a>
          </li>
        ))}
        {matches.length === 0 && (
          <li class="faint">{gettext("No step has that number or title.")}</li>
        )}
      </ul>
    </>
  );
}

export function showStepsDialog(session: LabSession): void {
  showDialog(gettext("All steps"), (close) => <StepList session={session} close={close} />);
  document.querySelector(".step-list [aria-current]")?.scrollIntoView({ block: "center" });
}
