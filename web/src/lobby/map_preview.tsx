import "./map_preview.css";

import { useEffect, useRef } from "preact/hooks";

import { useFetched } from "../app/hooks";
import { fetchMapScenery } from "../net/api";
import { paintMap, seatColour } from "../render";
import { CELL } from "../render/ground/terrain";

const PIXELS = 480;

interface Props {
  /** Give it as the key too. */
  readonly map: string;
  /** Who begins at a start. */
  readonly holderOf?: (start: number) => { colour: number; name: string } | undefined;
  readonly onPick?: (start: number) => void;
}

/** Draws nothing where the server has no picture to give. */
export function MapPreview({ map, holderOf, onPick }: Props) {
  const { value: scenery, failure } = useFetched(() => fetchMapScenery(map));
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (scenery && canvas.current) paintMap(canvas.current, scenery);
  }, [scenery]);
  if (!scenery) return failure ? null : <div class="map-preview" />;

  const { cellsX, cellsZ, starts } = scenery;
  const longer = Math.max(cellsX, cellsZ);
  return (
    <div class="map-preview">
      <div class="map-sheet" style={{ "--shape": cellsX / cellsZ }}>
        <canvas
          ref={canvas}
          width={Math.round((PIXELS * cellsX) / longer)}
          height={Math.round((PIXELS * cellsZ) / longer)}
        />
        {starts.map(({ x, z }, start) => {
          const holder = holderOf?.(start);
          const label = holder ? `Start ${start}: ${holder.name}` : `Start ${start}`;
          return (
            <button
              key={start}
              type="button"
              class={holder ? "start held" : "start"}
              style={{
                left: `${(100 * x) / (cellsX * CELL)}%`,
                top: `${(100 * z) / (cellsZ * CELL)}%`,
                background: holder && seatColour(holder.colour),
              }}
              title={label}
              aria-label={label}
              disabled={!onPick}
              onClick={() => onPick?.(start)}
            >
              {start}
            </button>
          );
        })}
      </div>
    </div>
  );
}
