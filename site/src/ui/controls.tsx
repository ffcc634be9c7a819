import type { ComponentChildren, ComponentProps, Ref } from "preact";
import { useRef } from "preact/hooks";

/** The symbols are defined in the template icons.html. */
export function Icon({ name }: { name: string }) {
  return (
    <svg class={`icon icon-${name}`} aria-hidden="true">
      <use href={`#fl-icon-${name}`} />
    </svg>
  );
}

type ButtonProps = Omit<ComponentProps<"button">, "class"> & {
  icon?: string;
  /** Classes such as `primary`, `quiet`, `small` and `danger`. */
  variant?: string;
  /** The accessible name of an icon-only button. */
  label?: string;
  /** Sets `aria-disabled`, not `disabled`, so that the button keeps the keyboard focus. */
  isDisabled?: boolean;
};

export function Button({
  icon,
  variant,
  label,
  isDisabled,
  onClick,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${variant ?? ""} ${label ? "quiet square" : ""}`}
      aria-label={label}
      title={label}
      aria-disabled={isDisabled || undefined}
      onClick={isDisabled ? undefined : onClick}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

type FileInputProps = Pick<ComponentProps<"input">, "accept" | "multiple" | "aria-label"> & {
  inputRef: Ref<HTMLInputElement>;
  onFiles: (files: [File, ...File[]]) => void;
};

/** A hidden input, whose `click()` opens the browser's file picker. */
export function FileInput({ inputRef, onFiles, ...rest }: FileInputProps) {
  return (
    <input
      ref={inputRef}
      type="file"
      hidden
      {...rest}
      onChange={({ currentTarget }) => {
        const [first, ...others] = currentTarget.files ?? [];
        if (first) onFiles([first, ...others]);
        // Otherwise selecting the same file again fires no `change` event.
        currentTarget.value = "";
      }}
    />
  );
}

type FileButtonProps = ButtonProps & { accept: string; onFile: (file: File) => void };

export function FileButton({ accept, onFile, ...rest }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <FileInput inputRef={input} accept={accept} onFiles={([file]) => onFile(file)} />
    </>
  );
}

/** Renders plain text that has `code` in backticks. */
export function InlineCodeText({ text }: { text: string }): ComponentChildren {
  return text
    .split(/`([^`]+)`/)
    .map((segment, index) => (index % 2 ? <code>{segment}</code> : segment));
}
