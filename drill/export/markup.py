"""Markdown as the HTML that an LMS keeps: LaTeX for its MathJax, and figures as files."""

import hashlib
import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it.token import Token

from drill.render.figures import figure_image
from drill.render.html import html_renderer
from drill.render.markdown import by_outline

_DATA = '<img src="data:image/svg+xml;base64,'
_FIGURE = re.compile(f'{re.escape(_DATA)}([^"]*)')
# An LMS drops style sheets, and draws a bare table without rules or padding.
_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse; margin: 1em 0">'
_DISPLAY = '<span style="display: block; margin: 0.6em 0; text-align: center">'
# What Moodle's default filter turns into a picture, outside a tag, an entity or a formula.
_EMOTICONS = (
    "(h),(n),(y),( ),(heart),(grr),(martin),:(,:),:o),:-(,:-),:-/,:-D,:-I,:-P,:-p,:-X,"
    ";-),B-),^-),8-),8-o,8-[,8-.,V-.,|-.,P-|,xx-P,}-]"
)
_EMOTICON = re.compile("|".join(map(re.escape, _EMOTICONS.split(","))))
_IN_PROSE = re.compile(rf"<[^>]*>|&#?\w+;|\\\(.*?\\\)|({_EMOTICON.pattern})", re.DOTALL)


def _escaped(latex: str) -> str:
    # A formula's \{ need not be closed, so it is as dangerous as a stray brace in prose.
    return escape(latex, quote=False).replace(r"\{", r"\&#123;")


def _formula(latex: str, display: bool) -> str:
    latex = _escaped(latex)
    # Canvas loads MathJax for a page that holds \(, but not for one with only \[.
    return rf"{_DISPLAY}\(\displaystyle {latex}\)</span>" if display else rf"\({latex}\)"


def _figure(data: str) -> str:
    svg, alt = figure_image(data)
    source, alt = b64encode(svg.encode()).decode(), escape(alt).replace("{", "&#123;")
    return f'<p>{_DATA}{source}" alt="{alt}" style="max-width: 100%" /></p>\n'


def _prose(_: Any, tokens: Sequence[Token], i: int, *__: Any) -> str:
    # Moodle's math filter escapes every tag between a stray { and the next }.
    text = escape(tokens[i].content, quote=False).replace("{", "&#123;")
    # MathJax sees no delimiter that a tag divides.
    return re.sub(r"(?<=\$)\$|(?<=\\)(?:[(\[$]|begin|ref|eqref)", r"<span>\g<0></span>", text)


_RENDERER = html_renderer(_formula, _figure)
_RENDERER.add_render_rule("text", _prose)


@lru_cache(maxsize=256)
def blocks(markdown: str) -> str:
    return _without_emoticons(by_outline(markdown, _parsed, _escaped))


@lru_cache(maxsize=1024)
def _parsed(markdown: str) -> str:
    html: str = _RENDERER.render(markdown)
    return html.replace("<table>", _TABLE)


@lru_cache(maxsize=1024)
def inline(markdown: str) -> str:
    return _without_emoticons(_RENDERER.renderInline(markdown))


def _without_emoticons(html: str) -> str:
    def shielded(match: re.Match[str]) -> str:
        return f'<span class="nolink">{match[1]}</span>' if match[1] else match[0]

    return _IN_PROSE.sub(shielded, html) if _EMOTICON.search(html) else html


def detach_figures(html: str, folder: str) -> tuple[str, dict[str, bytes]]:
    """The HTML with its figures linked from a folder, and their files by name."""
    files = {}

    def link(match: re.Match[str]) -> str:
        name = f"{hashlib.sha256(match[1].encode()).hexdigest()[:16]}.svg"
        files[name] = b64decode(match[1])
        return f'<img src="{folder}/{name}'

    return _FIGURE.sub(link, html), files
