import "./clusters.css";
import { computed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Canvas, type Surface } from "../../canvas/Canvas";
import { useZoom } from "../../canvas/zoom";
import { selectedPoints, selectedSeat } from "../../state/highlight";
import { shownAxes } from "../../state/view";
import { run } from "../../state/work";
import { Segmented } from "../../ui/controls";
import { IconButton } from "../../ui/Icon";
import { drawHighlighted, drawLasso, drawPoints, drawSeats } from "./draw";
import { hover, hovered, keyDown, lasso, press, reshaping } from "./gestures";
import { PickBar } from "./PickBar";
import { axisName, goodOnly, Plot, zoomed } from "./plot";

function AxisPicker({ side, label }: { side: 0 | 1; label: string }) {
  return (
    <label class="field">
      <span class="muted">{label}</span>
      <select
        value={shownAxes.value[side]}
        onChange={(event) =>
          (shownAxes.value = shownAxes.value.with(side, Number(event.currentTarget.value)) as [number, number])
        }
      >
        {run.value?.points.axes.map((axis, place) => (
          <option key={axisName(axis)} value={place}>
            {axisName(axis)}
          </option>
        ))}
      </select>
    </label>
  );
}

const showsVoices = computed(() => shownAxes.value.every((place) => run.value?.points.axes[place]?.kind === "voice"));
const hasSelection = computed(() => selectedPoints.value.length > 0);

function drawFront(surface: Surface): void {
  const { seat, outline } = reshaping.value ?? {};
  drawSeats(surface, (seat ?? selectedSeat.value ?? hovered.value)?.id, outline);
  if (lasso.value) drawLasso(surface, lasso.value);
}

function Unzoom() {
  return (
    zoomed.value && <IconButton class="" icon="fit" label="Show all seats" onClick={() => (zoomed.value = undefined)} />
  );
}

/** The points in lag space, and the seats that can be edited on them. */
export function Clusters() {
  const plot = useRef<HTMLDivElement>(null);
  useZoom(plot, (step, element) => new Plot(element.getBoundingClientRect()).zoom(step));
  return (
    <section class="card clusters" aria-labelledby="clusters-title">
      <div class="row">
        <h2
          id="clusters-title"
          title="Each point is a moment of sound, placed by its delays, levels or voice. A seat is where they gather."
        >
          {showsVoices.value ? "Voice clusters" : "Lag clusters"}
        </h2>
        <span class="spacer" />
        <Segmented
          label="Frames that are shown"
          options={[
            [true, "Good frames"],
            [false, "All"],
          ]}
          value={goodOnly.value}
          onChange={(value) => (goodOnly.value = value)}
        />
      </div>
      <div class="cluster-plot" ref={plot}>
        <Canvas label="Points in lag space" draw={(surface) => drawPoints(surface, hasSelection.value)} />
        <Canvas label="Highlighted points" draw={(surface) => drawHighlighted(surface, selectedPoints.value)} />
        <Canvas
          label="Seats. Enter selects the next; the arrows move it and, with Shift, resize it."
          role="application"
          tabIndex={0}
          draw={drawFront}
          onPointerDown={press}
          onPointerMove={hover}
          onPointerLeave={() => (hovered.value = undefined)}
          onKeyDown={keyDown}
        />
        <Unzoom />
      </div>
      <div class="row axis-pickers">
        <AxisPicker side={0} label="Across" />
        <AxisPicker side={1} label="Up" />
      </div>
      <PickBar />
    </section>
  );
}
