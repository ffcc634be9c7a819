/**
 * A lab's fragment: `#<step id>`, then optionally a query of `embed`, `play`, `code=…`, `name=…`
 * and `work=…`.
 */

export interface Route {
  step: string;
  embed: boolean;
  /** Only the stage is shown. */
  play: boolean;
  /** The name of a shared playground project. */
  name: string | null;
  /** A shared project, from `encodeProject`. */
  encodedCode: string | null;
  /** An embed's work file, from `encodePayload`. */
  encodedWork: string | null;
}

export function parseFragment(fragment: string): Route {
  const [step = "", ...rest] = fragment.replace(/^#/, "").split("?");
  const query = new URLSearchParams(rest.join("?"));
  // A link that ends inside the word "code" is truncated, and must fail to decode.
  const isTruncated = query.has("c") || query.has("co") || query.has("cod");
  return {
    // Unlike decodeURIComponent, this does not throw on a truncated escape.
    step: new URLSearchParams(`step=${step}`).get("step") ?? "",
    embed: query.has("embed"),
    play: query.has("play"),
    name: query.get("name") || null,
    encodedCode: isTruncated ? "" : query.get("code"),
    encodedWork: query.get("work"),
  };
}

export function formatFragment({
  step,
  embed,
  play,
  name,
  encodedCode,
  encodedWork,
}: Pick<Route, "step"> & Partial<Route>): string {
  const query = [
    embed && "embed",
    play && "play",
    encodedCode && `code=${encodedCode}`,
    // After the code, so that a link that is truncated in its name still has a project.
    name && new URLSearchParams({ name }).toString(),
    encodedWork && `work=${encodedWork}`,
  ]
    .filter(Boolean)
    .join("&");
  return `#${encodeURIComponent(step)}${query && `?${query}`}`;
}
