/** Shows help for the name under the pointer, or with F1, for the one at the cursor. */
import { syntaxTree } from "@codemirror/language";
import { forEachDiagnostic } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { activateHover, type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { ReadonlySignal } from "@preact/signals";
import { gettext } from "../../../i18n";
import type { Project } from "../../../protocol/project";
import type { ToolClient } from "../client";
import { type Help, renderHelpCard } from "./card";
import {
  createEditorLookup,
  fetchImportedHelp,
  fetchMembers,
  fetchModuleMembers,
  fetchRuntimeNames,
  findVisibleDefinitions,
} from "./lookup";
import { REFERENCE } from "./reference";
import { findDefinitions, parseTrailingName } from "./symbols";

async function fetchHelpAt(
  client: ToolClient,
  project: Project,
  state: EditorState,
  position: number,
  side: -1 | 1,
) {
  const { name, from, to } = syntaxTree(state).resolveInner(position, side);
  if (name !== "VariableName" && name !== "PropertyName") return null;
  const source = state.doc.toString();
  const lookup = createEditorLookup(client, project, state);
  const { owner, word } = parseTrailingName(source.slice(0, to));
  const findHelp = (candidates: Help[]) =>
    candidates.find((each) => each.name === word && each.help);
  const help =
    owner === null
      ? (findHelp(findVisibleDefinitions(state)) ??
        findHelp(REFERENCE.window) ??
        (await fetchImportedHelp(lookup, word)) ??
        findHelp(await fetchRuntimeNames(lookup, "")) ??
        findHelp(await fetchModuleMembers(lookup, "builtins")))
      : (findHelp(await fetchMembers(lookup, owner)) ?? findHelp(findDefinitions(source).members));
  return help ? { from, to, help } : null;
}

export function createHoverHelp(
  client: ToolClient,
  project: ReadonlySignal<Project>,
  announce: (text: string) => void,
): Extension {
  const tooltip = hoverTooltip(
    async ({ state }, position, side) => {
      const result = await fetchHelpAt(client, project.peek(), state, position, side);
      if (!result) return null;
      return {
        pos: result.from,
        end: result.to,
        create: () => ({ dom: renderHelpCard(result.help) }),
      };
    },
    { hideOnChange: true },
  );

  function showHelpAtCursor(view: EditorView): boolean {
    const { state } = view;
    const { head } = state.selection.main;
    const side = /\w/.test(state.sliceDoc(head, head + 1)) || head === 0 ? 1 : -1;
    activateHover(view, head, side, { until: (change) => Boolean(change.selection) });
    fetchHelpAt(client, project.peek(), state, head, side).then((result) => {
      const sentences = result ? [result.help.name + result.help.signature, result.help.help] : [];
      forEachDiagnostic(state, ({ message }, from) => {
        sentences.push(
          gettext("Line {number}: {message}", { number: state.doc.lineAt(from).number, message }),
        );
      });
      announce(sentences.join(". ") || gettext("There is no help for this."));
    });
    return true;
  }

  return [tooltip, keymap.of([{ key: "F1", run: showHelpAtCursor }])];
}
