"""Draws an SVG or a PDF's page in a process of its own, which is stopped if it takes too much.

A small file can ask a renderer for gigabytes or for hours, or can crash it. This module is also the
program that the process runs, so it imports little.
"""

import contextlib
import subprocess
import sys
import tempfile
import time

MOST_SECONDS = 8
MOST_MB = 400
_PATIENCE_S = 60  # by the clock, which on a busy computer runs ahead of the work done
_POLL_S = 0.02


class RendererFailed(Exception):
    """The message says how, and reads on from "drawing it"."""


def run(job: str, data: bytes, *numbers: int) -> bytes:
    """What one of `_JOBS` gives for these bytes."""
    import psutil

    deadline_s = time.monotonic() + _PATIENCE_S
    command = [sys.executable, "-P", __file__, job, *map(str, numbers)]
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as result:
        source.write(data)
        source.seek(0)
        with subprocess.Popen(command, stdin=source, stdout=result, stderr=subprocess.DEVNULL) as child:
            try:
                while child.poll() is None:
                    with contextlib.suppress(psutil.Error, subprocess.TimeoutExpired):
                        # On Windows a virtual environment's python only launches the real one.
                        family = [parent := psutil.Process(child.pid), *parent.children()]
                        if sum(each.memory_info().rss for each in family) > MOST_MB * 10**6:
                            raise RendererFailed(f"needs more than {MOST_MB} MB")
                        if (
                            sum(sum(each.cpu_times()[:2]) for each in family) > MOST_SECONDS
                            or time.monotonic() > deadline_s
                        ):
                            raise RendererFailed(f"takes more than {MOST_SECONDS} seconds")
                        child.wait(_POLL_S)
            finally:
                child.kill()
        if child.returncode:
            raise RendererFailed("crashes the renderer")
        result.seek(0)
        return result.read()


def svg_to_png(document: bytes) -> bytes:
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=document.decode(), skip_system_fonts=True, dpi=96))


def _count_pdf_pages(document: bytes) -> bytes:
    import pypdfium2

    return str(len(pypdfium2.PdfDocument(document))).encode()


def _pdf_page_to_ppm(document: bytes, number: int, longest_px: int) -> bytes:
    import pypdfium2

    page = pypdfium2.PdfDocument(document)[number]
    image = page.render(longest_px / max(page.get_size())).to_pil().convert("RGB")
    return b"P6 %d %d 255\n" % image.size + bytes(image.tobytes())


if __name__ == "__main__":
    _JOBS = {"svg": svg_to_png, "pdf pages": _count_pdf_pages, "pdf page": _pdf_page_to_ppm}
    sys.stdout.buffer.write(_JOBS[sys.argv[1]](sys.stdin.buffer.read(), *map(int, sys.argv[2:])))  # type: ignore[operator]
