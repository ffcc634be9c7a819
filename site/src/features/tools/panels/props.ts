import type { Signal } from "@preact/signals";
import type { ToolResponse } from "../../../protocol/tool-messages";
import type { ToolClient } from "../client";
import type { Inspector } from "../inspector";
import type { Tools } from "../state";

export interface ConsoleEntry {
  code: string;
  /** Undefined until the program has evaluated `code`. */
  response?: ToolResponse<"evaluate">;
}

/** What the drawer passes to every panel. It outlives a panel, which unmounts with its tab. */
export interface PanelProps {
  tools: Tools;
  client: ToolClient;
  inspector: Inspector;
  consoleEntries: Signal<ConsoleEntry[]>;
}
