"""Works out an SVG's styles as a browser would, and writes them on each element in the simplest terms.

The renderer knows little CSS, and paints in black whatever it does not understand.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree import ElementTree

import cssselect2
import tinycss2

from host_tools.errors import UserError

Tokens = Sequence[Any]
Variables = dict[str, Tokens]

_COLOUR_PROPERTIES = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
# Only these change a drawing, so nothing else is worked out, or can be a reason to refuse one.
_DRAWN = re.compile(
    r"--.*|(fill|stroke|stop|flood|marker|clip|mask|transform)(-.*)?|[cr]?[xy]|r|d|width|height|color|opacity"
    r"|lighting-color|filter|display|visibility|overflow|paint-order|mix-blend-mode|isolation|.*-rendering"
    r"|color-interpolation.*|vector-effect|font-size"
)
_COLOUR_FUNCTIONS = ("rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color")
_UNKNOWN_FUNCTIONS = ("calc", "min", "max", "clamp", "env", "attr", "if")
_HARMLESS_RULES = ("font-face", "keyframes", "-webkit-keyframes", "charset", "namespace", "page", "import")
_MEDIA = {
    **dict.fromkeys(("", "all", "screen", "(prefers-color-scheme:light)"), True),
    **dict.fromkeys(("print", "(prefers-color-scheme:dark)", "(prefers-reduced-motion:reduce)"), False),
}
_MOST_DEPTH = 16
_MOST_LETTERS = 2000
_FIX = "Save it with plain colours, or export it as PNG."


def resolve(root: ElementTree.Element) -> None:
    """Afterwards there is no style sheet, no variable, and no colour function in the tree."""
    matcher = cssselect2.Matcher()
    for sheet in list(root.iter("style")):
        if _applies(sheet.get("media", "")):
            for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet.text or "", True, True)):
                matcher.add_selector(selector, declarations)
        sheet.text = None
    # Selectors may test attributes, so all are matched before any is changed.
    for element, style in list(_styles(cssselect2.ElementWrapper.from_xml_root(root), matcher, {})):
        element.attrib.pop("style", None)
        for name in [name for name, value in element.items() if name in style and "(" in value]:
            element.set(name, style[name])  # geometry, such as r, counts only as an attribute
        if style:
            element.set("style", ";".join(f"{name}:{value}" for name, value in style.items()))


def _rules(rules: Tokens) -> Iterator[tuple[Any, Tokens]]:
    for rule in rules:
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                raise _cannot(f"the selector {tinycss2.serialize(rule.prelude).strip()[:40]}") from None
            yield from ((each, declarations) for each in selectors if not each.pseudo_element)
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "supports"):
            test = tinycss2.serialize(rule.prelude)
            # A browser of today supports whatever a file asks about.
            if _applies(test) if rule.lower_at_keyword == "media" else not test.strip().startswith("not"):
                yield from _rules(tinycss2.parse_rule_list(rule.content or [], True, True))
        elif rule.type == "at-rule" and rule.lower_at_keyword not in _HARMLESS_RULES:
            raise _cannot(f"@{rule.at_keyword}")


def _applies(media: str) -> bool:
    """On a screen with a light theme."""
    queries = [["".join(term.split()) for term in query.split(" and ")] for query in media.lower().split(",")]
    if any(term not in _MEDIA for query in queries for term in query):
        raise _cannot(f"@media {media.strip()[:40]}")
    return any(all(_MEDIA[term] for term in query) for query in queries)


def _declarations(block: str | Tokens) -> Tokens:
    contents = tinycss2.parse_blocks_contents(block, True, True)
    if any(each.type in ("qualified-rule", "at-rule") for each in contents):
        raise _cannot("nested rules")
    return [each for each in contents if each.type == "declaration" and _DRAWN.fullmatch(each.lower_name)]


def _styles(
    node: cssselect2.ElementWrapper, matcher: cssselect2.Matcher, inherited: Variables
) -> Iterator[tuple[ElementTree.Element, dict[str, str]]]:
    element = node.etree_element
    attributes = ";".join(
        f"{name}:{value}"
        for name, value in element.items()
        if ("var(" in value and name != "style") or (name in _COLOUR_PROPERTIES and "(" in value)
    )
    from_sheets = [each for *_, declarations in matcher.match(node) for each in declarations]
    cascade = [*_declarations(attributes), *from_sheets, *_declarations(element.get("style", ""))]
    cascade.sort(key=lambda each: each.important)
    own = {each.name: each.value for each in cascade if each.name.startswith("--")}
    if own and node.parent is not None and list(element.iter("use")):
        raise _cannot("variables that are handed on by <use>")
    variables = inherited | own
    winners = {each.lower_name: each.value for each in cascade if not each.name.startswith("--")}
    yield element, {name: _plain(value, variables).strip() for name, value in winners.items()}
    for child in node.iter_children():
        yield from _styles(child, matcher, variables)


def _plain(tokens: Tokens, variables: Variables, depth: int = 0) -> str:
    text = ""
    for token in tokens:
        if depth > _MOST_DEPTH or (depth and len(text) > _MOST_LETTERS):
            raise _cannot("variables that never end")
        text += _call(token, variables, depth + 1) if token.type == "function" else token.serialize()
    return text


def _call(function: Any, variables: Variables, depth: int) -> str:  # noqa: ANN401
    name, arguments = function.lower_name, _split(function.arguments)
    if name == "var":
        variable = tinycss2.serialize(arguments[0]).strip()
        if variable not in variables and len(arguments) == 1:
            raise UserError(f"it uses var({variable[:40]}), which it never defines. {_FIX}")
        fallback = function.arguments[len(arguments[0]) + 1 :]
        return _plain(variables.get(variable, fallback), variables, depth)
    if name in _UNKNOWN_FUNCTIONS:
        raise _cannot(f"{name}()")
    parts = [_plain(argument, variables, depth).strip() for argument in arguments]
    if name == "light-dark":
        return parts[0]
    text = f"{name}({', '.join(parts)})"
    if name in _COLOUR_FUNCTIONS or "color" in name:
        # It is slow to import, and few files need it.
        from coloraide import Color

        try:
            colour = _mixed(parts) if name == "color-mix" else Color(text)
            return str(colour.convert("srgb").to_string(hex=True, fit="clip"))
        except (ValueError, LookupError, ZeroDivisionError):
            raise _cannot(text[:60]) from None
    return text


def _mixed(arguments: list[str]) -> Any:  # noqa: ANN401
    from coloraide import Color

    space, *method = arguments.pop(0).split()[1:] if arguments[0].startswith("in ") else ["oklab"]
    colours, shares = [], []
    for words in map(str.split, arguments):
        colours.append(Color("".join(word for word in words if not word.endswith("%"))))
        shares.append(next((float(word[:-1]) / 100 for word in words if word.endswith("%")), math.nan))
    one, other = shares
    if math.isnan(one):
        one = 0.5 if math.isnan(other) else 1 - other
    other = 1 - one if math.isnan(other) else other
    mixture = colours[0].mix(
        colours[1], other / (one + other), space=space, hue=method[0] if method else "shorter"
    )
    return mixture.set("alpha", mixture["alpha"] * min(1, one + other))


def _split(tokens: Tokens) -> list[list[Any]]:
    arguments: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            arguments.append([])
        else:
            arguments[-1].append(token)
    return arguments


def _cannot(feature: str) -> UserError:
    return UserError(f"its styles use {feature}, which cannot be drawn here. {_FIX}")
