import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { gettext, gettextParts } from "../../i18n";
import { listPaths } from "../../protocol/project";
import { isContentError } from "../../session/failures";
import type { LabSession } from "../../session/lab-session";
import { formatFragment } from "../../storage/fragment";
import { FIRST_PROJECT_ID } from "../../storage/playground";
import { encodeProject } from "../../storage/project-link";
import { Button, Icon } from "../../ui/controls";
import { showDialog } from "../../ui/dialog";
import { canContinueStep, continueStep } from "../playground/continue-step";

/** The capacity of the largest QR code. */
const MAX_QR_BYTES = 2953;
/** Many chat apps limit a message to about this many characters. */
const LONG_LINK_LENGTH = 4000;
const LOOPBACK_HOSTNAME = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

type LinkContent = "step" | "code" | "play";
type LinkOption = [content: LinkContent, title: string, detail: string];

const PLAY_OPTION: LinkOption = [
  "play",
  gettext("Play link"),
  gettext("Shows only the stage, for a friend to play."),
];
const LAB_OPTIONS: LinkOption[] = [
  ["step", gettext("This step"), gettext("As the teacher wrote it, without your changes.")],
  ["code", gettext("This step with my code"), gettext("Your files travel inside the link.")],
  PLAY_OPTION,
];
const PLAYGROUND_OPTIONS: LinkOption[] = [
  ["step", gettext("The playground"), gettext("Without your project.")],
  ["code", gettext("This project"), gettext("Its files travel inside the link.")],
  PLAY_OPTION,
];

function createLink(
  { draft, playground }: LabSession,
  content: LinkContent,
  encodedCode: string | null,
  embed = false,
): string {
  // A playground project's id means nothing in another browser.
  const step = playground.isOpen ? FIRST_PROJECT_ID : draft.step.value.id;
  const isBareScript = content === "code" && listPaths(draft.project.value).length === 1;
  const name = isBareScript ? null : playground.projectName.value;
  const projectFields = content === "step" ? {} : { encodedCode, name, play: content === "play" };
  return location.origin + location.pathname + formatFragment({ step, embed, ...projectFields });
}

function createEmbedHtml(src: string, title: string): string {
  const iframe = document.createElement("iframe");
  Object.assign(iframe, {
    src,
    title,
    width: "100%",
    height: "600",
    allow: "autoplay; fullscreen",
  });
  iframe.setAttribute("style", "border: 1px solid #ccc");
  return iframe.outerHTML;
}

interface CopyFieldProps {
  id: string;
  label: string;
  /** The button's accessible name, before and after a click. */
  copyLabel: string;
  copiedLabel: string;
  value: string;
  buttonVariant?: string;
}

function CopyField({ id, label, copyLabel, copiedLabel, value, buttonVariant }: CopyFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const [copiedValue, setCopiedValue] = useState<string | null>(null);
  const isCopied = copiedValue === value;
  const copyValue = (event: { currentTarget: HTMLElement }) => {
    input.current?.select();
    // navigator.clipboard does not exist on a classroom's plain http.
    if (!document.execCommand("copy")) return;
    setCopiedValue(value);
    event.currentTarget.focus();
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} ref={input} readOnly value={value} onFocus={() => input.current?.select()} />
      <Button
        variant={buttonVariant}
        aria-live="polite"
        aria-label={isCopied ? copiedLabel : copyLabel}
        onClick={copyValue}
      >
        {isCopied ? gettext("Copied") : gettext("Copy")}
      </Button>
    </div>
  );
}

function QrCode({ text }: { text: string }) {
  const [isLarge, setIsLarge] = useState(false);
  const qr = useMemo(
    () => (text.length > MAX_QR_BYTES ? null : encode(text, { border: 4 })),
    [text],
  );
  if (!qr) return <p class="qr faint">{gettext("This link is too long for a QR code.")}</p>;
  const squares = qr.data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <div class={`qr ${isLarge ? "large" : ""}`}>
      <svg viewBox={`0 0 ${qr.size} ${qr.size}`} role="img" aria-label={gettext("QR code")}>
        <path d={squares.join("")} />
      </svg>
      <Button variant="small" onClick={() => setIsLarge(!isLarge)}>
        {isLarge ? gettext("Make it small") : gettext("Enlarge")}
      </Button>
    </div>
  );
}

interface LinkFieldsProps {
  session: LabSession;
  content: LinkContent;
  encodedCode: string | null;
}

function LinkFields({ session, content, encodedCode }: LinkFieldsProps) {
  const link = createLink(session, content, encodedCode);
  return (
    <>
      <CopyField
        id="fl-Link"
        label={gettext("Link")}
        copyLabel={gettext("Copy the link")}
        copiedLabel={gettext("Copied the link")}
        buttonVariant="primary"
        value={link}
      />
      {link.length > LONG_LINK_LENGTH && (
        <p>
          {gettext(
            "This link is long, and some chat and mail apps will cut it short. If so, send the zip.",
          )}
        </p>
      )}
      {/* An https page blocks an iframe from an insecure origin as mixed content. */}
      {isSecureContext ? (
        <CopyField
          id="fl-Embed-code"
          label={gettext("Embed code")}
          copyLabel={gettext("Copy the embed code")}
          copiedLabel={gettext("Copied the embed code")}
          value={createEmbedHtml(
            createLink(session, content, encodedCode, true),
            session.playground.title.value,
          )}
        />
      ) : (
        <p>{gettext("To embed this step in a course page, the site needs an https:// address.")}</p>
      )}
    </>
  );
}

interface ShareFormProps {
  session: LabSession;
  /** Null on a reading step, and if `errorText` explains why no link can hold the project. */
  encodedCode: string | null;
  errorText: string;
  close: () => void;
}

function ShareForm({ session, encodedCode, errorText, close }: ShareFormProps) {
  const { draft, playground, navigation, files } = session;
  const hasOwnCode =
    playground.isOpen || draft.sharedProject.value !== null || draft.canReset.value;
  const [content, setContent] = useState<LinkContent | null>(() => {
    if (!hasOwnCode) return "step";
    // A link without the project would be copied in the belief that it has it.
    return encodedCode ? "code" : null;
  });
  const options = playground.isOpen ? PLAYGROUND_OPTIONS : LAB_OPTIONS;
  /** These report a failure in a toast, which the dialog would cover. */
  const closeAndCall = (action: () => void) => () => {
    close();
    action();
  };
  const zipButton = (
    <Button
      icon="download"
      variant={errorText ? "primary" : "small"}
      onClick={closeAndCall(files.downloadZip)}
    >
      {gettext("Download as a zip")}
    </Button>
  );
  return (
    <>
      {LOOPBACK_HOSTNAME.test(location.hostname) && (
        <p class="notice warning">
          <span>
            {gettextParts(
              "This link works only on this computer. To host a class, start Framelab with {option} and share from the address that it prints, or put the folder from {command} on any web host.",
              { option: <code>--host 0.0.0.0</code>, command: <code>framelab build</code> },
            )}
          </span>
        </p>
      )}
      {errorText && (
        <div class="notice warning">
          <p>{errorText}</p>
          {zipButton}
        </div>
      )}
      <div class="share">
        <fieldset class="choices" aria-label={gettext("What to share")}>
          {options.map(([value, title, detail]) => (
            <label key={value}>
              <input
                type="radio"
                name="content"
                checked={content === value}
                disabled={value !== "step" && encodedCode === null}
                onChange={() => setContent(value)}
              />
              <span>
                <strong>{title}</strong>
                <small>
                  {value !== "step" && draft.isReadingStep.value
                    ? gettext("This step has no code.")
                    : detail}
                </small>
              </span>
            </label>
          ))}
        </fieldset>
        {content && <QrCode text={createLink(session, content, encodedCode)} />}
      </div>
      {content && <LinkFields session={session} content={content} encodedCode={encodedCode} />}
      {!draft.isReadingStep.value && (
        <div class="row share-actions">
          <a class="button small" href={navigation.getViewHref({ play: true })} onClick={close}>
            <Icon name="fullscreen" />
            {gettext("Open the play view")}
          </a>
          {!errorText && zipButton}
          {canContinueStep(session) && (
            <Button icon="grid" variant="small" onClick={closeAndCall(() => continueStep(session))}>
              {gettext("Continue in the playground")}
            </Button>
          )}
        </div>
      )}
    </>
  );
}

export async function showShareDialog(session: LabSession): Promise<void> {
  const { draft, store } = session;
  let encodedCode: string | null = null;
  let errorText = "";
  try {
    if (!draft.isReadingStep.value) {
      encodedCode = await encodeProject(draft.project.value, store.assets.load);
    }
  } catch (error) {
    if (!isContentError(error)) throw error;
    errorText = error.message;
  }
  showDialog(gettext("Share"), (close) => (
    <ShareForm session={session} encodedCode={encodedCode} errorText={errorText} close={close} />
  ));
}
