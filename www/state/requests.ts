// What the user asks of the work, as plain data, and the requests that a closing tab has not saved yet.

import type { Change, Direction, Layout, Selected, Settings } from "../wasm/turnscope";

export type Request =
  | { change: Change }
  /** Some settings, over those that there are when its turn comes. */
  | { set: Settings; layout?: Layout }
  | { go: Direction }
  /** Other work on the same recording. */
  | { load: string };

/** A request with what was selected when it was made. */
export interface Asked {
  id: number;
  request: Request;
  selected?: Selected;
}

/** The requests since the one that was the last in the saved work. */
interface Journal {
  after?: number;
  asked: Asked[];
}

let journal: Journal = { asked: [] };
let lastDone: number | undefined;

const place = (key: string) => `turnscope unsaved ${key}`;

/** The id of the last request that the open work holds. */
export const lastRequest = () => lastDone;

export function noteAsked(asked: Asked): void {
  journal.asked.push(asked);
}

export function noteDone({ id }: Asked): void {
  lastDone = id;
}

/** It failed or changed nothing, so there is nothing to save. */
export function noteFruitless({ id }: Asked): void {
  journal.asked = journal.asked.filter((asked) => asked.id !== id);
}

export function noteSaved(id: number | undefined): void {
  journal = { after: id, asked: since(journal, id) ?? journal.asked };
}

function since({ after, asked }: Journal, id: number | undefined): Asked[] | undefined {
  const done = [after, ...asked.map(({ id }) => id)].indexOf(id);
  return done < 0 ? undefined : asked.slice(done);
}

/** Keeps the requests that are not saved. A closing page can wait for nothing, which rules out the database. */
export function keepUnsaved(key: string): void {
  try {
    if (journal.asked.length) localStorage.setItem(place(key), JSON.stringify(journal));
  } catch {
    // A store that is full or blocked has been reported by the saves.
  }
}

/** Starts on a recording whose saved work ends with the request `id`. Gives those that a closing tab left undone. */
export function takeUnsaved(key: string, id: number | undefined): Asked[] {
  [journal, lastDone] = [{ after: id, asked: [] }, id];
  try {
    const kept = localStorage.getItem(place(key));
    localStorage.removeItem(place(key));
    return (kept && since(JSON.parse(kept), id)) || [];
  } catch {
    return [];
  }
}
