import { gettext } from "../../i18n";
import { Icon } from "../../ui/controls";
import { useSession } from "./context";

const KEY_PRESS_MS = 150;
const KEYS = [
  { code: "Space", key: " ", label: gettext("Space") },
  { code: "ArrowLeft", key: "ArrowLeft", label: gettext("Left arrow") },
  { code: "ArrowUp", key: "ArrowUp", label: gettext("Up arrow") },
  { code: "ArrowDown", key: "ArrowDown", label: gettext("Down arrow") },
  { code: "ArrowRight", key: "ArrowRight", label: gettext("Right arrow") },
];

/** Keys for a device without a keyboard. The style sheet shows them only on touch screens. */
export function TouchKeys() {
  const { runs, stage } = useSession();
  if (!runs.listensForKeys.value) return null;
  return (
    <fieldset class="touch-keys" aria-label={gettext("On-screen keys")}>
      {KEYS.map(({ code, key, label }) => {
        const sendKey = (down: boolean) => stage.send({ type: "key", key, code, down });
        return (
          <button
            key={code}
            type="button"
            class={`button ${code}`}
            aria-label={label}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              sendKey(true);
            }}
            onLostPointerCapture={() => sendKey(false)}
            // Taking the focus from the stage would release the other held keys.
            onMouseDown={(event) => event.preventDefault()}
            onContextMenu={(event) => event.preventDefault()}
            onClick={(event) => {
              if (event.detail > 0) return;
              // From a switch or a screen reader, which cannot hold a key.
              sendKey(true);
              setTimeout(sendKey, KEY_PRESS_MS, false);
            }}
          >
            {code === "Space" ? label : <Icon name="next" />}
          </button>
        );
      })}
    </fieldset>
  );
}
