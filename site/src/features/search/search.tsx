/** Shows the results of the list page's search form. It is loaded with the first query. */
import { render } from "preact";
import { gettext, ngettext } from "../../i18n";
import { formatFragment } from "../../storage/fragment";
import {
  createEntries,
  createExcerpt,
  findEntries,
  markMatches,
  parseQuery,
  type SearchEntry,
} from "./matching";

const MAX_RESULT_COUNT = 50;

/** Renders the results of `query`, and returns the message for the status line. */
export type ShowResults = (query: string) => string;

function MarkedText({ text, words }: { text: string; words: string[] }) {
  return (
    <>
      {markMatches(text, words).map((part) =>
        part.isMatch ? <mark>{part.text}</mark> : part.text,
      )}
    </>
  );
}

function Result({ entry, words }: { entry: SearchEntry; words: string[] }) {
  const { lab, stepId } = entry;
  const url = new URL(`./${encodeURIComponent(lab.slug)}/`, location.href);
  if (stepId) url.hash = formatFragment({ step: stepId });
  return (
    <li>
      <a href={url.href}>
        <MarkedText text={entry.title} words={words} />
      </a>
      {stepId && <span class="faint">{lab.title}</span>}
      <p>
        <MarkedText text={createExcerpt(entry.text, words)} words={words} />
      </p>
    </li>
  );
}

function formatStatus(count: number): string {
  if (count === 0) return gettext("No lesson has these words. Try fewer words, or other ones.");
  return count > MAX_RESULT_COUNT
    ? gettext("These are the first {shown} of {total} results. Add a word to get fewer.", {
        shown: MAX_RESULT_COUNT,
        total: count,
      })
    : ngettext("{count} result", "{count} results", count);
}

export async function loadSearch(indexUrl: string, list: Element): Promise<ShowResults> {
  const response = await fetch(indexUrl);
  const entries = createEntries(await response.json());
  return (query) => {
    const words = parseQuery(query);
    const results = words.length > 0 ? findEntries(entries, words) : [];
    render(
      results.slice(0, MAX_RESULT_COUNT).map((entry) => <Result entry={entry} words={words} />),
      list,
    );
    return formatStatus(results.length);
  };
}
