import "./charts.css";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Chart } from "../bindings/Chart";
import { fileName } from "../common/names";
import { onDemand } from "../common/onDemand";
import { SaveMenu } from "../common/SaveMenu";
import { useIsDark } from "../common/theme";
import { useActions } from "../state/context";
import { Grid } from "../tables/Grid";
import { OddCellNotes } from "../tables/TableNotes";
import { useWords } from "../words/words";
import { CHART_FORMATS, type ChartFormat, chartFile } from "./chartFile";
import { heightOf } from "./layout";
import { tableOf } from "./points";

const useDrawer = onDemand(() => import("./draw"));

interface Props {
  chart: Chart;
  file: string;
}

export function Charts({ exhibits }: { exhibits: Props[] }): ReactNode {
  return exhibits.map(({ chart, file }) => <ChartView key={file} chart={chart} file={file} />);
}

function ChartView({ chart: copy, file }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const { saveChart } = useActions();
  const chart = useByValue(copy);
  const [showsData, setShowsData] = useState(false);
  const data = useMemo(() => showsData && tableOf(chart), [showsData, chart]);
  const name = t("chart-named", { kind: chart.kind, title: chart.title });

  function save(format: ChartFormat): void {
    saveChart(`${fileName(file).replace(/\.svg$/, "")}.${format}`, chartFile(chart, format, words));
  }

  return (
    <figure className="chart" data-testid="chart" data-kind={chart.kind}>
      <figcaption className="file-line">
        <strong className="chart-title">{chart.title}</strong>
        <button
          type="button"
          className="button quiet"
          aria-expanded={showsData}
          data-testid="chart-data"
          onClick={() => setShowsData(!showsData)}
        >
          {showsData ? t("chart-hide-data") : t("chart-show-data")}
        </button>
        <SaveMenu name={chart.title} formats={CHART_FORMATS} testId="chart-save" onSave={save} />
      </figcaption>
      <Drawing chart={chart} name={name} />
      <OddCellNotes name={chart.table} labels={[chart.x.label, chart.y.label]} />
      {data && <Grid label={name} {...data} />}
    </figure>
  );
}

function Drawing({ chart, name }: { chart: Chart; name: string }): ReactNode {
  const words = useWords();
  const { report, followChart } = useActions();
  const drawer = useDrawer();
  const isDark = useIsDark();
  const container = useRef<HTMLDivElement>(null);

  // The theme's colours are read at each drawing.
  useEffect(() => {
    const element = container.current;
    if (!drawer || !element) return;
    try {
      return drawer.draw(element, chart, words, (category, series) => followChart(chart, category, series, element));
    } catch (thrown) {
      report(thrown);
    }
  }, [drawer, chart, words, isDark, report, followChart]);

  return (
    <div
      className="chart-drawing"
      ref={container}
      style={{ height: heightOf(chart) ?? undefined }}
      role="img"
      aria-label={name}
    />
  );
}

/** Every turn event brings a fresh copy, and drawing that would undo the user's zoom. */
function useByValue(chart: Chart): Chart {
  const text = useMemo(() => JSON.stringify(chart), [chart]);
  return useMemo(() => JSON.parse(text), [text]);
}
