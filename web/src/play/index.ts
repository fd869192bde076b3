export { PLAY_KEYS } from "./keys";
export { PlayControls } from "./play_controls";
