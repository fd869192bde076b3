import { h, render } from "preact";

import { App } from "./app/app";

render(h(App, null), document.getElementById("page")!);
