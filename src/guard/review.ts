import type { ReviewModule } from "../install/review.ts";

export const review: ReviewModule["review"] = () => [];
