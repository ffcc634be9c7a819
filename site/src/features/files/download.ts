import { downloadFile } from "../../ui/dom";
import { getBaseName } from "./file-types";

export function downloadContent(path: string, content: Blob): void {
  // With any other type, the browser may append an extension to the name.
  downloadFile(getBaseName(path), new Blob([content], { type: "application/octet-stream" }));
}
