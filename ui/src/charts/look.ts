/** Okabe and Ito's, which colour-blind readers can tell apart, and four more. A chart has at most twelve series. */
export const COLOURS = [
  "#0072B2",
  "#E69F00",
  "#009E73",
  "#D55E00",
  "#CC79A7",
  "#56B4E9",
  "#F0E442",
  "#999999",
  "#6B4C9A",
  "#8C6A1F",
  "#99D8C7",
  "#F2C4A0",
];
/** Viridis, which gets lighter all the way. */
export const RAMP = ["#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"];

export interface Look {
  ink: string;
  muted: string;
  rule: string;
  paper: string;
  font: string;
  /** A file has no caption around it, and nothing in it can be dragged. */
  isFile: boolean;
}

/** A saved chart is for white paper, whatever the theme. */
export const FILE_LOOK: Look = {
  ink: "#222222",
  muted: "#555555",
  rule: "#dddddd",
  paper: "#ffffff",
  font: "sans-serif",
  isFile: true,
};

export function themeLook(): Look {
  const style = getComputedStyle(document.body);
  const colour = (name: "ink" | "muted" | "rule" | "paper"): string =>
    style.getPropertyValue(`--${name}`).trim() || FILE_LOOK[name];
  return {
    ink: colour("ink"),
    muted: colour("muted"),
    rule: colour("rule"),
    paper: colour("paper"),
    font: style.fontFamily || FILE_LOOK.font,
    isFile: false,
  };
}

/** Lines past this many are dashed too, since their colours are harder to tell apart. */
export const SOLID_LINES = 8;
