"""One PDF from many.

Typst would need 5 MB a sheet to set many as one document, pypdf's writer keeps 0.3 MB a sheet,
and PDFium 0.2 MB. So pypdf parses each file, and its pages are written at once under new numbers.
"""

import io
from collections.abc import Iterable
from typing import Any

from drill.files import BLANK_SEAL

_CATALOG, _PAGES, _INFO = 1, 2, 3


class Binder:
    """A PDF that grows by one file at a time."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        self._offsets = [0] * (_INFO + 1)  # by object number
        self._trees: list[tuple[int, int]] = []

    def add(self, pdf: bytes) -> int:
        """Add a file's pages, and say how many they are."""
        self._trees.append(_copy_pages(pdf, self._file, self._offsets))
        return self._trees[-1][1]

    def finish(self, title: str) -> bytes:
        file, offsets, trees = self._file, self._offsets, self._trees
        kids = " ".join(f"{number} 0 R" for number, _ in trees)
        for number, entries in {
            _CATALOG: f"/Type /Catalog /Pages {_PAGES} 0 R",
            _PAGES: f"/Type /Pages /Kids [{kids}] /Count {sum(pages for _, pages in trees)}",
            _INFO: f"/Title <feff{title.encode('utf-16-be').hex()}> /Keywords ({BLANK_SEAL})",
        }.items():
            offsets[number] = file.tell()
            file.write(f"{number} 0 obj\n<< {entries} >>\nendobj\n".encode())
        start = file.tell()
        file.write(b"xref\n0 %d\n0000000000 65535 f \n" % len(offsets))
        file.writelines(b"%010d 00000 n \n" % offset for offset in offsets[1:])
        trailer = f"/Size {len(offsets)} /Root {_CATALOG} 0 R /Info {_INFO} 0 R"
        file.write(f"trailer\n<< {trailer} >>\nstartxref\n{start}\n%%EOF\n".encode())
        return file.getvalue()


def joined(pdfs: Iterable[bytes], title: str) -> bytes:
    binder = Binder()
    for pdf in pdfs:
        binder.add(pdf)
    return binder.finish(title)


def _copy_pages(pdf: bytes, file: io.BytesIO, offsets: list[int]) -> tuple[int, int]:
    """Write a PDF's page tree and all that it refers to. Return its number, and its pages."""
    from pypdf import PdfReader
    from pypdf.generic import IndirectObject, NameObject

    reader, first = PdfReader(io.BytesIO(pdf)), len(offsets)
    numbers: dict[int, int] = {}
    objects: list[Any] = []

    def renumbered(item: Any) -> Any:
        if isinstance(item, IndirectObject):
            if item.idnum not in numbers:
                numbers[item.idnum] = first + len(objects)
                objects.append(item.get_object())
            return IndirectObject(numbers[item.idnum], 0, None)
        if isinstance(item, dict | list):
            for key, value in list(item.items() if isinstance(item, dict) else enumerate(item)):
                item[key] = renumbered(value)
        return item

    renumbered(reader.root_object.raw_get("/Pages"))
    pages = objects[0]["/Count"]
    for item in objects:  # which grows as references are met
        renumbered(item)
    objects[0][NameObject("/Parent")] = IndirectObject(_PAGES, 0, None)
    for item in objects:
        offsets.append(file.tell())
        file.write(b"%d 0 obj\n" % (len(offsets) - 1))
        item.write_to_stream(file)
        file.write(b"\nendobj\n")
    reader.close()  # or its cycles of references wait for the garbage collector
    return first, pages
