/** Finds the steps whose text has every word of a query, ignoring case and accents. */

/** An item of the index that py_src/framelab/builder/search_index.py writes. */
export interface IndexedLab {
  slug: string;
  title: string;
  /** The summary and the introduction. */
  text: string;
  steps: { id: string; title: string; text: string }[];
}

export interface SearchEntry {
  lab: IndexedLab;
  /** Undefined in the entry for the lab's own title and text. */
  stepId?: string;
  title: string;
  text: string;
  foldedTitle: string;
  foldedText: string;
}

export interface TextPart {
  text: string;
  isMatch: boolean;
}

const EXCERPT_LENGTH = 170;
const EXCERPT_LEAD_LENGTH = 50;
/** Characters that Unicode does not decompose into those that a keyboard types. */
const PLAIN_FORMS: Record<string, string> = { ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", "’": "'" };

function foldText(text: string): string {
  return text.toLowerCase().replace(/\P{ASCII}/gu, (character) => {
    // By way of upper case, ß becomes ss, and a final sigma an ordinary one.
    const decomposed = character.normalize("NFKD").toUpperCase().toLowerCase();
    return PLAIN_FORMS[character] ?? decomposed.replace(/(?=\p{Mn})\p{Diacritic}/gu, "");
  });
}

export function parseQuery(query: string): string[] {
  return foldText(query)
    .split(/[\s"“”„«»¿?¡]+/)
    .filter(Boolean);
}

export function createEntries(labs: IndexedLab[]): SearchEntry[] {
  return labs.flatMap((lab) =>
    [{ ...lab, id: undefined }, ...lab.steps].map(({ id, title, text }) => ({
      lab,
      stepId: id,
      title,
      text,
      foldedTitle: foldText(title),
      foldedText: foldText(text),
    })),
  );
}

/** Matches in a title come first, then those of the whole phrase. Ties keep the course's order. */
export function findEntries(entries: SearchEntry[], words: string[]): SearchEntry[] {
  const getScore = ({ foldedTitle, foldedText }: SearchEntry) =>
    2 * words.filter((word) => foldedTitle.includes(word)).length +
    Number(foldedText.includes(words.join(" ")));
  return entries
    .filter(({ foldedTitle, foldedText }) =>
      words.every((word) => foldedTitle.includes(word) || foldedText.includes(word)),
    )
    .sort((first, second) => getScore(second) - getScore(first));
}

/** Splits `text` at the start and the end of each occurrence of `words`. */
export function markMatches(text: string, words: string[]): TextPart[] {
  // A letter stays with its combining marks. Folding can change the length of either.
  const characters = text.match(/\P{M}\p{M}*/gu) ?? [];
  const foldedCharacters = characters.map(foldText);
  const foldedText = foldedCharacters.join("");
  const matchFlags = new Uint8Array(foldedText.length);
  for (const word of words) {
    let offset = foldedText.indexOf(word);
    for (; offset >= 0; offset = foldedText.indexOf(word, offset + 1)) {
      matchFlags.fill(1, offset, offset + word.length);
    }
  }
  const parts: TextPart[] = [];
  let offset = 0;
  for (const [index, character] of characters.entries()) {
    const isMatch = matchFlags[offset] === 1;
    const lastPart = parts.at(-1);
    if (lastPart?.isMatch === isMatch) lastPart.text += character;
    else parts.push({ text: character, isMatch });
    offset += foldedCharacters[index]?.length ?? 0;
  }
  return parts;
}

/** Whole words of `text`, from shortly before the phrase, or else before the longest word. */
export function createExcerpt(text: string, words: string[]): string {
  const textWords = text.split(" ");
  const foldedWords = textWords.map(foldText);
  const foldedText = foldedWords.join(" ");
  const terms = [words.join(" "), ...words.toSorted((a, b) => b.length - a.length)];
  const offset = terms.map((term) => foldedText.indexOf(term)).find((index) => index >= 0) ?? 0;
  const getWordIndex = (end: number) => foldedText.slice(0, Math.max(0, end)).split(" ").length - 1;
  const startIndex = getWordIndex(offset - EXCERPT_LEAD_LENGTH);
  const endIndex = getWordIndex(Math.max(0, offset - EXCERPT_LEAD_LENGTH) + EXCERPT_LENGTH) + 1;
  const excerpt = textWords.slice(startIndex, endIndex).join(" ");
  return `${startIndex > 0 ? "… " : ""}${excerpt}${endIndex < textWords.length ? " …" : ""}`;
}
