import type { ComponentChildren } from "preact";
import { report } from "../state/status";
import { pickFile } from "../ui/files";
import { importLabels } from "./importing";

interface Props {
  /** The button's text. */
  action: string;
  /** What is done with the file, if not the same as with a dropped one. */
  take?(file: File): Promise<void>;
  /** What a file would bring. */
  children: ComponentChildren;
}

/** What a panel shows until it has been given its file. */
export function FilePrompt({ action, take = importLabels, children }: Props) {
  return (
    <div class="file-prompt">
      <p class="muted">{children}</p>
      <button type="button" onClick={() => pickFile((file) => take(file).catch(report))}>
        {action}
      </button>
    </div>
  );
}
