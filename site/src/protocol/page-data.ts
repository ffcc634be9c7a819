/** The data that the site builder embeds in a page. Every `url` is relative to the site's root. */
import type { Project } from "./project";

export interface Download {
  /** The file's name in the program, and in a `load-failed` event. */
  name: string;
  url: string;
  /** In bytes, before any compression. */
  size: number;
  /** `size` with each CRLF replaced by LF. Defaults to `size`. */
  lfSize?: number;
}

/** The archive of a top-level module that is downloaded on demand, such as `module:turtle`. */
export type ModulePart = `module:${string}`;

/** The files that make up Python, as the web bundle's manifest lists them. */
export type Runtime = Record<
  "stage" | "module" | "wasm" | "library" | "libraryRest" | "librarySource" | "snapshot",
  Download
> &
  Record<ModulePart, Download> & {
    /** The translations of the stage's messages. An English site has none. */
    catalog?: Download;
  };

/** The files, packages and origins that are available to a lab's programs. */
export interface Resources {
  files: Download[];
  /** Every wheel that the lab's packages need, and micropip's whenever there is one. */
  wheels: Download[];
  /** The playground's packages. A project gets the `wheels` of each one that it imports. */
  optionalPackages?: { importNames: string[]; wheels: Download[] }[];
  /** Origins that programs may reach, such as `https://example.org`. */
  network: string[];
}

export interface Cell {
  code: string;
  /** It raises on purpose. */
  isBroken: boolean;
}

/** py_src/framelab/labs/model.py explains the fields. */
export interface Question {
  id: string;
  kind: "choice" | "choices" | "number" | "text" | "written";
  text: string;
  html: string;
  options: { text: string; html: string; isCorrect: boolean; feedback: string }[];
  answers: {
    text: string;
    feedback: string;
    isCaseSensitive: boolean;
    value: number | null;
    tolerance: number;
    unit: string;
  }[];
}

export interface Step {
  id: string;
  title: string;
  html: string;
  /** Null on a reading step, and on one that `continues`. */
  starter: Project | null;
  /** The step opens on the student's own code from the last step that had code. */
  continues: boolean;
  /** HTML, one entry per hint. */
  hints: string[];
  solution: Project | null;
  check: string | null;
  /** HTML that replaces the default canvas. */
  stage: string | null;
  /** `html` has `<div data-cell="INDEX">` for each, which holds its highlighted code. */
  cells: Cell[];
  /** `html` has an empty `<div data-question="INDEX">` for each. */
  questions: Question[];
}

interface LabLink {
  slug: string;
  title: string;
}

export interface Lab extends LabLink {
  summary: string;
  minutes: number | null;
  /** HTML of the prose between the title and the first step. */
  intro: string;
  steps: Step[];
  resources: Resources;
  next: LabLink | null;
}

/** The JSON in a lab page's `<script id="page-data">`. */
export interface LabPageData {
  /** The relative URL of the site's root, such as `../`. */
  root: string;
  runtime: Runtime;
  lab: Lab;
}
