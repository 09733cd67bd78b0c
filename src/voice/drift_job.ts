import type { Job } from "../worker/jobs.ts";

export const job: Job = () => {};
