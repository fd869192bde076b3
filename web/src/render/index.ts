export { Battlefield } from "./battlefield";
export { Camera } from "./camera";
export { NoWebGl } from "./gl/stage";
export { iconOf } from "./icon";
export type { Ghost, MarkerKind, ScreenBox, ScreenPoint } from "./marks";
export { Minimap } from "./minimap";
export { seatColour, teamSymbol } from "./palette";
