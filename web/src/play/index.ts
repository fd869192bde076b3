export { PLAY_KEYS } from "./keys";
export { titleOfTask } from "./tasks";
export { ENGAGED } from "./wording";
export { PlayControls } from "./play_controls";
