// Takes in dropped label, transcript and UEM files.

import { batch } from "@preact/signals";
import { editInstead, reference, referenceName, regions } from "../state/reference";
import { message, tell } from "../state/status";
import { duration, shownTab } from "../state/view";
import { labels, run, work } from "../state/work";
import { textBytes } from "../ui/files";
import { clock, count } from "../ui/format";
import type { Labels } from "../wasm/turnscope";
import { helper } from "../worker/helper";
import { transcript } from "./transcript";

/** Times may pass the recording's end by this many seconds before they look like another recording's. */
const SLACK_SECONDS = 5;

/** Takes a dropped label or transcript file, or throws the reason why not. */
export async function importLabels(file: File): Promise<void> {
  const bytes = await textBytes(file);
  const found = await helper().readTextFile(file.name, bytes, run.value?.facts.name ?? "");
  if (found.kind === "labels") takeReference(file.name, found.labels);
  else if (found.kind === "uem") {
    regions.value = found.regions;
    tell(`Only the time in ${file.name} is scored.`);
  } else if (found.kind === "transcript") {
    const text = await helper().textOfFile(file.name, bytes);
    const clockFile =
      work.value && labels.value && (await helper().transcriptClock(file.name, text, work.value.layout, labels.value));
    transcript.value = { format: found.transcript.format, text, clockFile };
    shownTab.value = "Transcript";
    const doubt = overrun(found.transcript.segments.at(-1)?.start ?? 0);
    if (doubt) message.value = { kind: "question", text: `${file.name} is shown.${doubt}` };
  }
}

function takeReference(name: string, labels: Labels): void {
  if (labels.turns.length === 0) throw new Error(`${name} holds no turns.`);
  const size = `${count(labels.turns.length, "turn")} of ${count(labels.speakers.length, "speaker")}`;
  const doubt = overrun(labels.seconds);
  batch(() => {
    reference.value = labels;
    referenceName.value = name;
    shownTab.value = "Score";
    message.value = {
      kind: doubt ? "question" : "note",
      text: `${name} is the reference: ${size}.${doubt}`,
      choices: [{ label: "Edit these turns instead", choose: () => editInstead(labels) }],
    };
  });
}

/** A sentence to add if a file goes on well past the recording. */
function overrun(seconds: number): string {
  if (seconds <= duration.value + SLACK_SECONDS) return "";
  return ` It runs to ${clock(seconds)} and the recording to ${clock(duration.value)}: is it the right file?`;
}
