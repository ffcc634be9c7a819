/** Completes names as they are typed. Enter inserts a newline unless an option is selected. */
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { globalCompletion, localCompletionSource } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { ReadonlySignal } from "@preact/signals";
import { getPrecedingCells } from "../../../editor/file-path";
import { getMainCode, type Project } from "../../../protocol/project";
import type { ToolClient } from "../client";
import { type Help, renderHelpCard } from "./card";
import { getImportContext, type ImportContext, resolveRelativeModule } from "./imports";
import {
  createEditorLookup,
  fetchMembers,
  fetchModuleMembers,
  fetchModuleNames,
  fetchRuntimeNames,
  fetchStarImports,
  findVisibleDefinitions,
  type Lookup,
} from "./lookup";
import { REFERENCE } from "./reference";
import { parseTrailingName } from "./symbols";

interface CompletionConfig {
  client: ToolClient;
  project: ReadonlySignal<Project>;
  target: "editor" | "console";
}

const STRING_OR_COMMENT = /String|Comment/;
const WORD = /^[\p{L}\d_]*$/u;
/** These keywords introduce a new name, which has no completions. */
const NEW_NAME_PREFIX = /\b(def|class|as|for) +[\p{L}\d_]*$/u;
const COMMON_MODULES = ["asyncio", "colorsys", "js", "math", "random", "time"];

function createOption(help: Help): Completion {
  const isFunction = help.signature.startsWith("(");
  return {
    label: help.name,
    detail: isFunction ? help.signature : undefined,
    info: help.help ? () => renderHelpCard(help) : undefined,
  };
}

async function getImportOptions(
  lookup: Lookup,
  { module, parentPackage = "" }: ImportContext,
): Promise<Completion[]> {
  if (module === null) {
    const names = await fetchModuleNames(
      lookup,
      resolveRelativeModule(parentPackage, lookup.file ?? ""),
    );
    return names.map((label) => ({ label, boost: COMMON_MODULES.includes(label) ? 1 : 0 }));
  }
  const documented = module === "js" ? REFERENCE.window.map(createOption) : [];
  const members = await fetchModuleMembers(
    lookup,
    resolveRelativeModule(module, lookup.file ?? ""),
  );
  return [...documented.map((each) => ({ ...each, boost: 1 })), ...members.map(createOption)];
}

/** The parser takes a half-typed parameter or target for a definition, which completes nothing. */
function isOnlyOccurrence(word: string, { state }: CompletionContext): boolean {
  const words = [state.doc, ...getPrecedingCells(state)].join("\n").match(/[\p{L}\d_]+/gu) ?? [];
  return words.filter((each) => each === word).length === 1;
}

async function getIdentifierOptions(
  lookup: Lookup,
  context: CompletionContext,
  word: string,
): Promise<Completion[]> {
  const isEditor = lookup.file !== null;
  const programNames = isEditor
    ? [...findVisibleDefinitions(context.state), ...(await fetchStarImports(lookup))]
    : await fetchRuntimeNames(lookup, "");
  const locals = isEditor ? (localCompletionSource(context)?.options ?? []) : [];
  const builtins = (await globalCompletion(context))?.options.filter((each) => !each.apply) ?? [];
  const isHalfTyped = isEditor && isOnlyOccurrence(word, context);
  const defined = [...programNames.map(createOption), ...locals].filter(
    (each) => !isHalfTyped || each.label !== word,
  );
  return [
    ...defined.map((each) => ({ ...each, boost: 1 })),
    ...REFERENCE.window.map(createOption),
    ...builtins,
  ];
}

async function getCompletions(
  config: CompletionConfig,
  context: CompletionContext,
): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const { client } = config;
  const project = config.project.peek();
  const lookup: Lookup =
    config.target === "editor"
      ? createEditorLookup(client, project, state)
      : { client, project, file: null, source: getMainCode(project) };
  const linePrefix = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const { owner, word } = parseTrailingName(linePrefix);
  const isStringOrComment = STRING_OR_COMMENT.test(syntaxTree(state).resolveInner(pos, -1).name);
  if (isStringOrComment || NEW_NAME_PREFIX.test(linePrefix) || /^\d/.test(owner ?? word))
    return null;
  if (owner === null && word.length < 2 && !explicit) return null;
  const importContext = getImportContext(linePrefix);
  let options: Completion[];
  if (importContext) options = await getImportOptions(lookup, importContext);
  else if (owner === null) options = await getIdentifierOptions(lookup, context, word);
  else options = (await fetchMembers(lookup, owner)).map(createOption);
  // The first option with each label has the most detail.
  const optionsByLabel = new Map(options.toReversed().map((each) => [each.label, each]));
  return { from: pos - word.length, options: [...optionsByLabel.values()], validFor: WORD };
}

function acceptFirstOption(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (selectedCompletionIndex(view.state) === null) {
    view.dispatch({ effects: setSelectedCompletion(0) });
  }
  return acceptCompletion(view);
}

export function createCompletion(config: CompletionConfig): Extension {
  return [
    autocompletion({
      override: [(context) => getCompletions(config, context)],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
      filterStrict: true,
      aboveCursor: config.target === "console",
    }),
    Prec.highest(keymap.of([{ key: "Tab", run: acceptFirstOption }])),
  ];
}
