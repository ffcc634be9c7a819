/**
 * Cancels the navigation of a form submission. The policy blocks the request in any case, but
 * Chromium then replaces the stage with an error page.
 */

/** Such a form only closes its `<dialog>`. */
function usesDialogMethod(form: Element, submitter?: Element | null): boolean {
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  return method?.toLowerCase() === "dialog";
}

export function preventFormNavigation(): void {
  const onSubmit = (event: SubmitEvent) => {
    const { isTrusted, target, submitter } = event;
    if (isTrusted && !usesDialogMethod(target as Element, submitter)) event.preventDefault();
  };
  // In the capture phase, so that a program's `stopPropagation()` cannot skip it.
  addEventListener("submit", onSubmit, true);
  // `submit()` fires no event.
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function () {
    if (usesDialogMethod(this)) submit.call(this);
  };
}
