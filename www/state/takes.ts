// Recordings that were made in the page. They exist nowhere else until they are saved.

import { download } from "../ui/files";
import { run } from "./work";

/** For each take, whether it has been saved. */
const takes = new WeakMap<File, boolean>();

export function noteTake(take: File): void {
  takes.set(take, false);
}

export function saveTake(take: File): void {
  download(take.name, take, "audio/wav");
  takes.set(take, true);
}

/** The open recording, if it is a take. */
export const openTake = () => run.value?.files.find((file) => takes.has(file));

/** The same, unless it has been saved. */
export const unsavedTake = () => run.value?.files.find((file) => takes.get(file) === false);
