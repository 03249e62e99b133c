import type { LibraryDocument } from "../../src/bindings/LibraryDocument";
import type { LibraryHit } from "../../src/bindings/LibraryHit";
import type { LibraryView } from "../../src/bindings/LibraryView";
import type { PageImage } from "../../src/bindings/PageImage";
import type { Root } from "../../src/bindings/Root";

export function emptyLibrary(): LibraryView {
  return library({ roots: [], documents: 0 });
}

export function library(changes: Partial<LibraryView> = {}): LibraryView {
  return {
    roots: [root()],
    documents: 3,
    unread: 0,
    indexing: null,
    problem: null,
    has_ocr: false,
    projects: [],
    ...changes,
  };
}

export function root(changes: Partial<Root> = {}): Root {
  return { path: "/home/papers", is_folder: true, is_missing: false, documents: 3, unread: 0, ...changes };
}

export function paper(id: number, changes: Partial<LibraryDocument> = {}): LibraryDocument {
  const path = `/home/papers/${id}.pdf`;
  return {
    id,
    path,
    title: `Paper ${id}`,
    author: null,
    published: null,
    doi: null,
    pages: 0,
    problem: null,
    ...changes,
  };
}

export function hit(word: string, changes: Partial<LibraryHit> = {}): LibraryHit {
  const parts = [
    { text: "About ", highlighted: false, page: null },
    { text: word, highlighted: true, page: null },
  ];
  return { document: paper(1), span: { start: 10, end: 30 }, page: null, place: null, parts, ...changes };
}

export function pageImage(page: number, marks: PageImage["marks"] = []): PageImage {
  return { image: `data:image/png;base64,page${page}`, width: 600, height: 800, marks };
}
