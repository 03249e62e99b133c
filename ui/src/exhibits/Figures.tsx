import "./pictures.css";
import type { ReactNode } from "react";
import type { Picture } from "../bindings/Picture";
import { fileName } from "../common/names";
import { SaveFileButton } from "../files/FileButtons";
import { useWords } from "../words/words";
import { PictureView } from "./PictureView";

/** The more there are, the smaller each is drawn. */
const MOST_COLUMNS = 3;

export function Figures({ pictures }: { pictures: Picture[] }): ReactNode {
  if (pictures.length === 0) return null;
  return (
    <div className="figures" data-columns={Math.min(pictures.length, MOST_COLUMNS)}>
      {pictures.map((picture) => (
        <Figure key={picture.name} picture={picture} />
      ))}
    </div>
  );
}

function Figure({ picture: { id, name: path } }: { picture: Picture }): ReactNode {
  const { t } = useWords();
  const name = fileName(path);
  const save = <SaveFileButton path={path} testId="save-figure" />;
  return (
    <figure>
      <PictureView id={id} title={name} alt={t("figure", { name })} testId="figure" actions={save} />
      <figcaption className="file-line">
        <span className="truncate muted" title={path}>
          {name}
        </span>
        {save}
      </figcaption>
    </figure>
  );
}
