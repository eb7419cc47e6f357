"""A binary tree. The root is node 1, and node k has children 2k and 2k + 1, as R numbers them.

It is given by `splits` and `leaves`, or box by box as `nodes`. Each of those is its number, the
label of the branch that leads to it, and the lines in its box.
"""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from drill.render.figures.settings import COLUMNS, Kind, Line, holds, one_each, one_of, require
from drill.render.figures.splits import Leaves, Splits, by_node, leaf_nodes
from drill.render.figures.words import LETTER, cells, label, widest, word, wrapped

LINE, PADDING, GAP, DROP = 13, 8, 12, 32


class Tree(Kind, frozen=True, kw_only=True):
    TEMPLATE: ClassVar[str] = "tree"

    splits: Splits = ()
    leaves: Leaves = ()
    nodes: Annotated[
        tuple[tuple[int, Line, tuple[Line, ...]], ...], holds("rows of [node, branch, [lines]]", 2)
    ] = ()

    def __post_init__(self) -> None:
        one_of(self, "splits", "nodes")
        if self.splits:
            one_each("leaves", self.leaves, len(by_node(self.splits)) + 1, "leaf, left to right")
        tree = self._boxes()
        whole = all(k == 1 or (1 < k < 2**60 and {k // 2, k ^ 1} <= tree.keys()) for k in tree)
        require(whole, "nodes", "is not a tree. Give each node its parent and its sibling.")

    def _boxes(self) -> dict[int, tuple[str, list[str]]]:
        """Each node's branch and lines."""
        if self.nodes:
            return {k: (_joined(b), [*map(_joined, lines)] or [""]) for k, b, lines in self.nodes}
        rules = by_node(self.splits)
        lines = {node: [word(rule[0])] for node, rule in rules.items()}
        for i, node in enumerate(leaf_nodes(rules)):
            leaf = self.leaves[i] if self.leaves else f"R{i + 1}"
            lines[node] = [*map(word, leaf if isinstance(leaf, tuple) else [leaf])] or [""]
        branches = {1: ""}
        for node, (_, *sides) in rules.items():
            texts = [f"{sign} {word(sides[0])}" for sign in "<≥"] if len(sides) == 1 else sides
            branches[2 * node], branches[2 * node + 1] = map(word, texts)
        return {node: (branches[node], lines[node]) for node in lines}

    def name(self) -> str:
        return "Decision tree"

    def describe(self) -> str:
        tree = self._boxes()

        def walk(node: int, path: list[str]) -> Iterator[str]:
            name = ", ".join(tree[node][1])
            if self.nodes or 2 * node not in tree:
                yield f"{' and '.join(path) or 'At the root'}: {name}."
            for child in (2 * node, 2 * node + 1) * (2 * node in tree):
                side = "Right" if child % 2 else "Left"
                yield from walk(child, [*path, self._condition(tree, child) or side])

        return " ".join(walk(1, []))

    def _condition(self, tree: dict[int, tuple[str, list[str]]], node: int) -> str:
        branch = tree[node][0]
        if self.nodes or node == 1:
            return branch
        return f"{tree[node // 2][1][0]} {'' if branch.startswith(('<', '≥')) else '= '}{branch}"

    def layout(self, small: bool = False) -> dict[str, Any]:
        tree = self._boxes()
        level = LINE * max(len(lines) for _, lines in tree.values()) + PADDING + DROP - 6 * small

        def breadth(node: int) -> float:
            return LETTER * widest(tree[node][1]) + (PADDING if small else 2 * PADDING)

        def place(node: int) -> list[dict[str, Any]]:
            """The boxes of a subtree, with its root first and at x = 0."""
            branch, lines = tree[node]
            box = {"x": 0.0, "y": level * (node.bit_length() - 1), "width": breadth(node)}
            root = box | {"height": LINE * len(lines) + PADDING, "branch": branch, "lines": lines}
            sides = [place(child) for child in (2 * node, 2 * node + 1) if child in tree]
            if sides:
                apart = max(
                    _reach(a, 1) - _reach(b, -1) + GAP
                    for a in sides[0]
                    for b in sides[1]
                    if a["y"] == b["y"]
                )
                for sign, side in zip((-1, 1), sides, strict=True):
                    side[0]["side"] = sign
                    for each in side:
                        each["x"] += sign * max(apart, 44) / 2
            root |= {"children": [side[0] for side in sides]}
            return [root, *(each for side in sides for each in side)]

        boxes = place(1)
        left = min(_reach(box, -1) for box in boxes) - 2
        width = max(_reach(box, 1) for box in boxes) + 2 - left
        height = max(box["y"] + box["height"] for box in boxes) + 2
        return {"view": (left, -1, width, height), "line_height": LINE, "boxes": boxes}

    def text(self, small: bool = False) -> str:
        """An outline, in which the left branch comes first."""
        tree = self._boxes()

        def outline(number: int, first: str, rest: str) -> Iterator[str]:
            branch, (name, *details) = self._condition(tree, number), tree[number][1]
            if self.splits and 2 * number in tree:
                words = branch or "All"
            else:
                words = f"{branch} → {name}" if branch else name
            words += f" ({', '.join(details)})" if details else ""
            yield from wrapped(words, COLUMNS, first, rest + ("│ " if 2 * number in tree else "  "))
            if 2 * number in tree:
                yield from outline(2 * number, f"{rest}├─ ", f"{rest}│  ")
                yield from outline(2 * number + 1, f"{rest}└─ ", f"{rest}   ")

        return "\n".join(outline(1, "  ", "  "))


def _joined(line: Line) -> str:
    pieces = line if isinstance(line, tuple) else [line]
    return "".join(piece if isinstance(piece, str) else label(piece) for piece in pieces)


def _reach(box: dict[str, Any], side: int) -> float:
    """A box's edge, or the end of its branch's label, which hangs outward from the branch."""
    hang = LETTER * cells(box["branch"]) - 4 if box.get("side") == side else 0
    return float(box["x"] + side * max(box["width"] / 2, hang))
