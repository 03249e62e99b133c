import type { ReactNode } from "react";
import type { Preset } from "../bindings/Preset";
import type { WireProtocol } from "../bindings/WireProtocol";
import { useWords } from "../words/words";
import { Field } from "./Field";
import { fieldsOfPreset } from "./modelFields";
import { SelectField } from "./SelectField";
import type { ModelEditor } from "./useModelEditor";

const PROTOCOLS: WireProtocol[] = ["chat", "responses", "anthropic", "ollama"];
const OTHER_SERVER = "";

export function ModelServer({
  presets,
  editor: { fields, edit },
}: {
  presets: Preset[];
  editor: ModelEditor;
}): ReactNode {
  const { t } = useWords();
  const presetOf = (wanted: string | null): Preset | undefined => presets.find(({ id }) => id === wanted);
  const preset = presetOf(fields.dialect);

  function chooseProvider(id: string): void {
    const chosen = presetOf(id);
    edit(chosen ? fieldsOfPreset(chosen) : { dialect: null, key: "" });
  }

  return (
    <>
      <div className="field-pair">
        <SelectField
          label={t("model-provider")}
          options={[[OTHER_SERVER, t("model-other-server")], ...presets.map(optionOf)]}
          data-testid="model-provider"
          value={preset?.id ?? OTHER_SERVER}
          onChange={chooseProvider}
        />
        {!preset && (
          <SelectField
            label={t("model-protocol")}
            options={PROTOCOLS.map((protocol) => [protocol, t("model-protocol-option", { protocol })])}
            data-testid="model-protocol"
            value={fields.protocol}
            onChange={(protocol) => edit({ protocol: protocol as WireProtocol })}
          />
        )}
      </div>
      <Field
        type="url"
        label={t("address")}
        help={!preset && t("model-address-help", { protocol: fields.protocol })}
        data-testid="model-url"
        value={fields.url}
        onChange={(url) => edit({ url })}
      />
    </>
  );
}

export function optionOf({ id, label }: Preset): [string, string] {
  return [id, label];
}
