export { Battlefield } from "./battlefield";
export { Camera } from "./camera";
export { NoWebGl } from "./gl/stage";
export { paintMap } from "./map_picture";
export { iconOf } from "./icon";
export { Signposts } from "./signposts";
export type { Draft, Ghost, MarkerKind, ScreenBox, ScreenPoint } from "./marks";
export { Minimap } from "./minimap";
export { colourName, DISTINCT_COLOURS, type Livery, NO_COLOUR, seatColour, teamSymbol } from "./palette";
