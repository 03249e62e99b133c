import { Component, type ReactNode } from "react";
import type { Problem } from "../bindings/Problem";
import { toProblem } from "../host/host";
import { ProblemCard } from "./ProblemCard";

/** Keeps a fault in drawing one part from blanking the whole window. */
export class Boundary extends Component<{ children: ReactNode }, { problem: Problem | null }> {
  state: { problem: Problem | null } = { problem: null };

  static getDerivedStateFromError(thrown: unknown): { problem: Problem } {
    return { problem: toProblem(thrown) };
  }

  render(): ReactNode {
    return this.state.problem ? <ProblemCard problem={this.state.problem} /> : this.props.children;
  }
}
