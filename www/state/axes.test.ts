import { expect, test } from "vitest";
import { bestAxes } from "./axes";

const axesOf = (...kinds) => ({ axes: kinds.map((kind, index) => ({ kind, pair: [0, index + 1] })) });
const seatsAt = (...centres) =>
  centres.map((centre, id) => ({ id, speaker: id, members: [], centre, spread: centre.map(() => 0.3) }));

test("the second axis parts the seats that the first cannot", () => {
  // Axes 0 and 1 both part the third seat from the others; only axis 2 parts the first two.
  const seats = seatsAt([0, 0, 0], [0, 0, 2], [9, 8, 0]);
  expect(bestAxes(axesOf("lag", "lag", "lag"), seats).toSorted()).toEqual([0, 2]);
});

test("stereo shows lag across and level up, even if the level says more", () => {
  expect(bestAxes(axesOf("lag", "level"), seatsAt([0, -30], [0, 30]))).toEqual([0, 1]);
});

test("a level takes a lag's place only where it parts the seats clearly better", () => {
  const axes = axesOf("level", "lag", "lag");
  expect(bestAxes(axes, seatsAt([0, 0, 0], [4, 3, 3]))).not.toContain(0);
  expect(bestAxes(axes, seatsAt([0, 0, 0], [40, 0.1, 0.1]))).toContain(0);
  expect(bestAxes(axes, [])).toEqual([1, 2]);
});

test("a voice axis is shown only where places do not part the seats", () => {
  const axes = axesOf("lag", "lag", "voice");
  expect(bestAxes(axes, seatsAt([0, 0, 0], [3, 0, 1], [0, 3, -1])).toSorted()).toEqual([0, 1]);
  expect(bestAxes(axes, seatsAt([0, 0, 0], [0, 0, 1], [9, 9, 0]))).toContain(2);
});
