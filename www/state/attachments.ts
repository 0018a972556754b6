// What the user has brought to the open recording, such as a reference: saved with the work, but not undone.

import { batch, type Signal, signal } from "@preact/signals";
import type { Attachments } from "../wasm/turnscope";

const signals = new Map<keyof Attachments, Signal<unknown>>();

/** A signal that belongs to the open recording. It is saved under `key`, and emptied when another is opened. */
export function attachment<Key extends keyof Attachments>(key: Key): Signal<Attachments[Key]> {
  const made = signal<Attachments[Key]>();
  signals.set(key, made);
  return made;
}

export function allAttachments(): Attachments {
  return Object.fromEntries([...signals].map(([key, { value }]) => [key, value]));
}

/** Takes those that are among `values`. The others stay, or are `dropped`. */
export function setAttachments(values: Attachments, others: "kept" | "dropped"): void {
  batch(() => {
    for (const [key, held] of signals) held.value = values[key] ?? (others === "kept" ? held.peek() : undefined);
  });
}
