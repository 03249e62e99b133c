import { FileText, Folder, Unplug, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Root } from "../bindings/Root";
import { Confirm } from "../common/Confirm";
import { IconButton } from "../common/IconButton";
import { fileName } from "../common/names";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

export function Roots({ roots }: { roots: Root[] }): ReactNode {
  const { t } = useWords();
  const heading = useRef<HTMLHeadingElement>(null);

  // The button that added or removed a root may have gone, and the focus with it.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [roots.length]);

  return (
    <section>
      <h2 ref={heading} tabIndex={-1}>
        {t("library-roots")}
      </h2>
      <ul className="boxed-list library-roots">
        {roots.map((root) => (
          <RootRow key={root.path} root={root} />
        ))}
      </ul>
    </section>
  );
}

function RootRow({ root: { path, is_folder, is_missing, documents, unread } }: { root: Root }): ReactNode {
  const { t } = useWords();
  const { removeFromLibrary } = useActions();
  const [confirming, setConfirming] = useState(false);
  const name = fileName(path);
  const Icon = is_folder ? Folder : FileText;
  return (
    <li className="library-root" data-testid="library-root" data-missing={is_missing}>
      {is_missing ? <Unplug /> : <Icon />}
      <div>
        <p className="library-root-name">
          <strong className="truncate">{name}</strong>
          <span>
            {t("library-count", { count: documents })}
            {unread > 0 && ` · ${t("library-count-unread", { count: unread })}`}
          </span>
        </p>
        <p className="library-path truncate" title={path}>
          {path}
        </p>
        {is_missing && <p className="shortage">{t("library-missing")}</p>}
      </div>
      <IconButton
        icon={X}
        label={t("detach", { name })}
        data-testid="library-remove"
        onClick={() => setConfirming(true)}
      />
      {confirming && (
        <Confirm
          title={t("library-remove-question", { name })}
          description={t("library-remove-warning")}
          action={t("remove")}
          onConfirm={() => removeFromLibrary(path)}
          onClose={() => setConfirming(false)}
        />
      )}
    </li>
  );
}
