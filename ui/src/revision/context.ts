import { createContext } from "react";

/** The version that the text around the caller can be revised from. Null where it cannot be. */
export const RevisableContext = createContext<number | null>(null);
