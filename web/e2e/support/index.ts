export * from "./browser";
export * from "./facts";
export * from "./muster";
