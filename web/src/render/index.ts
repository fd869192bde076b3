export { Battlefield, NoWebGl } from "./battlefield";
export { Camera } from "./camera";
export { iconOf } from "./icon";
export type { Ghost, MarkerKind, ScreenBox, ScreenPoint } from "./marks";
export { Minimap } from "./minimap";
export { seatColour, teamSymbol } from "./palette";
