// The transcript, with the open turns' speakers on it.

import { change, changesDone, undo } from "../state/actions";
import { attachment } from "../state/attachments";
import { derived } from "../state/derived";
import { tell } from "../state/status";
import { labels } from "../state/work";
import { helper } from "../worker/helper";
import { clockOf } from "./ClockChoice";

export const transcript = attachment("transcript");

/** The transcript's segments in order, split where the speaker changes. */
export const lines = derived(
  () =>
    transcript.value &&
    labels.value &&
    ([transcript.value.text, labels.value, clockOf(transcript.value.clockFile)] as const),
  async (inputs) => (await helper().attribute(...inputs)).segments,
);

/** Gives the speakers the names that the transcript has for them, as one step that can be undone. */
export async function nameFromTranscript(): Promise<void> {
  await changesDone();
  if (!transcript.value || !labels.value) return;
  const { text, clockFile } = transcript.value;
  const named = await helper().namesFromTranscript(text, labels.value, clockOf(clockFile));
  if (named.length === 0) return tell("None of the transcript’s names fits one speaker’s turns.");
  await change({ name: named });
  tell(`Named from the transcript: ${named.map(({ name }) => name).join(", ")}.`, [{ label: "Undo", choose: undo }]);
}
