// Corrections to the turns, and to who is there. The core says what each means for the selection.

import { playhead } from "../playback/player";
import { change } from "../state/actions";
import { selectedTurn } from "../state/highlight";
import { selection } from "../state/view";
import type { Correction, Edge, SpeakerId, Turn } from "../wasm/turnscope";

/** An edge is not dragged, or marked, so far that less than this is left. */
export const SHORTEST_TURN_SECONDS = 0.05;

const correct = (correct: Correction) => change({ correct });

/** Selects a turn and corrects it. */
export function correctTurn(turn: Turn, correction: Correction): Promise<void> {
  if (turn !== selectedTurn.value) selection.value = turn;
  return correct(correction);
}

export const giveSelection = (to: SpeakerId) => correct({ kind: "give", to });
export const deleteSelection = () => selection.value && correct({ kind: "delete" });
export const splitTurn = () => correct({ kind: "cut", at: playhead.value });
export const confirmTurn = () => correct({ kind: "confirm" });

/** Moves an edge of the selected turn or stretch to the playhead, or starts a stretch there. */
export async function markEdge(edge: Edge): Promise<void> {
  const at = playhead.value;
  const moved = { ...(selection.value ?? { start: at, end: at }), [edge]: at };
  if (moved.end - moved.start >= SHORTEST_TURN_SECONDS) await correct({ kind: "move", edge, to: at });
  else selection.value = edge === "start" ? { start: at, end: at + 1 } : { start: Math.max(0, at - 1), end: at };
}

export const addPerson = () => change("addSpeaker");
export const deleteSpeaker = (deleteSpeaker: SpeakerId) => change({ deleteSpeaker });
