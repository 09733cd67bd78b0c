// A worker that appends `count` records of several pages each to the log "busy", and then answers.
import { appendLog } from "../../src/state/log.ts";

const text = "word ".repeat(4_000);

self.onmessage = ({ data: { home, count } }) => {
  for (let n = 0; n < count; n++) appendLog(home, "busy", { text }, Infinity);
  self.postMessage("done");
  self.close();
};
