// The transcript, with the open turns' speakers on it.

import { attachment } from "../state/attachments";
import { derived } from "../state/derived";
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
