import type { ComponentProps, ReactNode } from "react";
import { CodeBlock } from "../answer/CodeBlock";
import type { CallStep } from "../bindings/CallStep";
import { ProblemCard } from "../common/ProblemCard";
import { SourceList } from "../evidence/SourceList";
import { exhibitsOf, figuresOf, filesOf } from "../exhibits/collect";
import { Figures } from "../exhibits/Figures";
import { FileList } from "../files/FileList";
import { NamedTable } from "../tables/NamedTable";
import { useWords } from "../words/words";
import { Verbatim } from "./Verbatim";

/** What a call's line of the timeline opens to. */
export function CallDetails({ call }: { call: CallStep }): ReactNode {
  const { t, nameTool } = useWords();
  const code = codeOf(call);
  const [printout] = exhibitsOf([call], "printout");
  return (
    <>
      {call.error && <ProblemCard problem={call.error} />}
      {code && <CodeBlock {...code} />}
      {printout?.output && <Verbatim title={t("call-output")} text={printout.output} wraps={false} testId="output" />}
      {printout?.errors && <Verbatim title={t("call-errors")} text={printout.errors} testId="errors" />}
      {exhibitsOf([call], "table").map(({ name }) => (
        <NamedTable key={name} name={name} />
      ))}
      <Figures pictures={figuresOf([call])} />
      {call.excerpts.length > 0 && (
        <div>
          <h3 className="eyebrow">{t("sources")}</h3>
          <SourceList excerpts={call.excerpts} />
        </div>
      )}
      <FileList paths={filesOf([call])} />
      {!code && (
        <Verbatim
          title={t("call-arguments", { tool: nameTool(call.tool) })}
          text={JSON.stringify(call.arguments, null, 2)}
        />
      )}
      {/* The model was given an abridged copy of the printout. */}
      {call.result && !printout?.output && !printout?.errors && (
        <Verbatim title={t("call-result")} text={call.result} />
      )}
    </>
  );
}

/** The arguments that JSON's escapes would make unreadable. */
function codeOf({
  tool,
  arguments: { code, path, content, query },
}: CallStep): ComponentProps<typeof CodeBlock> | null {
  if (tool === "run_python" && typeof code === "string") return { language: "python", text: code };
  if (tool === "run_sql" && typeof query === "string") return { language: "sql", text: query };
  if (tool === "write_file" && typeof path === "string" && typeof content === "string") {
    // The highlighter knows most languages by their extensions.
    return { language: path.split(".").at(-1) ?? "", title: path, text: content };
  }
  return null;
}
