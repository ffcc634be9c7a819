/** Connects the search form of list.html. Neither the index nor the matching is loaded before use. */
import { gettext } from "../../i18n";
import type { ShowResults } from "./search";

export function connectSearchForm(form: HTMLElement, results: HTMLElement): void {
  const input = form.querySelector("input");
  const status = results.querySelector("[role=status]");
  const list = results.querySelector("ol");
  if (!input || !status || !list) throw new Error("The search form's markup is incomplete");
  let pendingSearch: Promise<ShowResults> | undefined;

  const updateResults = async () => {
    const isActive = input.value.trim() !== "";
    results.classList.toggle("active", isActive);
    if (!isActive && !pendingSearch) {
      status.textContent = "";
      return;
    }
    if (!pendingSearch) status.textContent = gettext("Searching…");
    pendingSearch ??= import("./search").then(({ loadSearch }) =>
      loadSearch(form.dataset.indexUrl ?? "", list),
    );
    try {
      const message = (await pendingSearch)(input.value);
      status.textContent = input.value.trim() && message;
    } catch {
      pendingSearch = undefined;
      status.textContent = gettext(
        "Could not load the search. Check your connection, then reload the page.",
      );
    }
  };

  const handleKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      input.value = "";
      input.focus();
      updateResults();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const targets: HTMLElement[] = [input, ...list.querySelectorAll("a")];
      const index = targets.indexOf(event.target as HTMLElement);
      targets[index + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
      event.preventDefault();
    }
  };

  input.addEventListener("input", updateResults);
  input.addEventListener("keydown", handleKeyDown);
  list.addEventListener("keydown", handleKeyDown);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await updateResults();
    list.querySelector("a")?.focus();
  });
  // Back restores the query, and the student may have typed before this script ran.
  addEventListener("pageshow", updateResults);
  updateResults();
}
