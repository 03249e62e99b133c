import * as HoverCard from "@radix-ui/react-hover-card";
import { type ReactNode, useState } from "react";
import type { Mode } from "../bindings/Mode";
import type { Turn } from "../bindings/Turn";
import { useCosts } from "../common/useCosts";
import { useWords } from "../words/words";

/** Which model answered, how it worked, and what that cost. */
export function TurnUsage({ turn: { model, mode, usage } }: { turn: Turn }): ReactNode {
  const { t } = useWords();
  const { input_tokens: input, output_tokens: output, cached_tokens: cached, cost_millionths: cost } = usage;
  const { money } = useCosts();
  const tokens = cached ? t("tokens-cached", { input, output, cached }) : t("tokens", { input, output });
  return (
    <p className="turn-usage">
      {model && <span className="truncate">{model}</span>}
      {mode && mode !== "native" && <ModeLabel mode={mode} />}
      {input + output > 0 && <span data-testid="tokens">{tokens}</span>}
      {cost && <span data-testid="cost">{money(cost)}</span>}
    </p>
  );
}

function ModeLabel({ mode }: { mode: Mode }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const help = t("mode-help", { mode });
  return (
    <HoverCard.Root open={open} onOpenChange={setOpen} openDelay={200} closeDelay={100}>
      <HoverCard.Trigger asChild>
        <button type="button" className="turn-mode" data-testid="mode" data-mode={mode} onClick={() => setOpen(true)}>
          {t("mode-name", { mode })}
          <span className="visually-hidden"> {help}</span>
        </button>
      </HoverCard.Trigger>
      <HoverCard.Portal>
        <HoverCard.Content
          className="mode-help floating"
          side="top"
          sideOffset={6}
          collisionPadding={12}
          data-testid="mode-help"
        >
          {help}
        </HoverCard.Content>
      </HoverCard.Portal>
    </HoverCard.Root>
  );
}
