"""A tree, and its regions."""

import json
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from drill.render.figures import figure_svg, figure_text
from drill.render.figures.reading import read
from tests.render.figure_examples import shown, source

NODES = [
    [1, "", ["Split on Age"]],
    [2, ["Age < ", -2.5], ["Region 1", ["Mean: ", 12.0], "n: 3"]],
    [3, ["Age ≥ ", -2.5], ["<b> & co"]],
    [6, "yes", ["Region 2"]],
    [7, "no", ["Region 3"]],
]
SOURCE = json.dumps({"kind": "tree", "nodes": NODES})
SHAPES = [[1], [1, 2], [1, 2, 3, 5, 6], range(1, 8), [2**i for i in range(7)]]


def grown(splits):
    numbers = [1, *(2 * k + side for k in splits for side in (0, 1))]
    return [[k, "Speed < 123.5" * (k > 1), [f"Node {k}", "RSS = 12345"]] for k in numbers]


def test_the_terminal_gets_an_outline_with_the_left_branch_first():
    assert figure_text(SOURCE).splitlines() == [
        "  Split on Age",
        "  ├─ Age < −2.5 → Region 1 (Mean: 12, n: 3)",
        "  └─ Age ≥ −2.5 → <b> & co",
        "     ├─ yes → Region 2",
        "     └─ no → Region 3",
    ]


def test_the_picture_keeps_text_as_text_and_describes_itself():
    svg = ElementTree.fromstring(figure_svg(SOURCE))
    assert {"<b> & co", "Age < −2.5", "Mean: 12"} <= {t.text for t in svg.findall(".//{*}text")}
    assert (len(svg.findall(".//{*}rect")), len(svg.findall(".//{*}path"))) == (5, 4)
    assert svg.find("{*}desc").text == (
        "At the root: Split on Age. Age < −2.5: Region 1, Mean: 12, n: 3. Age ≥ −2.5: <b> & co. "
        "Age ≥ −2.5 and yes: Region 2. Age ≥ −2.5 and no: Region 3."
    )


def test_a_branch_without_a_label_is_described_by_its_side():
    nodes = [[number, "", [f"Node {number}"]] for number in (1, 2, 3, 6, 7)]
    svg = ElementTree.fromstring(figure_svg(json.dumps({"kind": "tree", "nodes": nodes})))
    assert svg.find("{*}desc").text == (
        "At the root: Node 1. Left: Node 2. Right: Node 3. "
        "Right and Left: Node 6. Right and Right: Node 7."
    )


@pytest.mark.parametrize("splits", SHAPES)
def test_boxes_fit_the_page_and_do_not_overlap(splits):
    svg = ElementTree.fromstring(figure_svg(source("tree", nodes=grown(splits))))
    assert float(svg.get("width").removesuffix("pt")) <= 460
    layout = read("tree", {"nodes": grown(splits)}).panels[0][1].layout()
    (left, _, width, _), boxes = layout["view"], layout["boxes"]
    assert all(box["width"] / 2 <= box["x"] - left <= width - box["width"] / 2 for box in boxes)
    for a, b in combinations(boxes, 2):
        assert a["y"] != b["y"] or abs(a["x"] - b["x"]) > (a["width"] + b["width"]) / 2
    for box in boxes:
        if box["children"]:
            left, right = box["children"]
            assert left["x"] < box["x"] < right["x"] and left["y"] > box["y"] + box["height"]


def test_a_long_line_wraps_within_a_terminal():
    lines = shown("tree", nodes=[[1, "", ["Parent", *["Class A: 1234567"] * 9]]])
    assert len(lines) > 1 and max(map(len, lines)) <= 76


def test_splits_send_lower_values_left_and_leaves_run_left_to_right():
    splits = [[3, "Smoker", "Yes", "No"], [1.0, "Age", 30.5]]
    assert shown("tree", splits=splits, leaves=[1 / 3, ["High", "n = 4"], 25000]) == [
        "  All",
        "  ├─ Age < 30.5 → 0.3333",
        "  └─ Age ≥ 30.5",
        "     ├─ Smoker = Yes → High (n = 4)",
        "     └─ Smoker = No → 25,000",
    ]


PLANE = {"x_range": [0, 10], "y_range": [0, 10]}


@pytest.mark.parametrize("seed", range(5))
def test_each_region_holds_what_scikit_learn_predicts_there(seed):
    rng = np.random.default_rng(seed)
    model = DecisionTreeRegressor(max_leaf_nodes=6, random_state=0)
    fitted = model.fit(rng.uniform(0, 10, (40, 2)), rng.normal(size=40)).tree_
    splits, leaves = [], []

    def walk(index, node):
        if fitted.children_left[index] < 0:
            leaves.append(index)
        else:
            splits.append([node, f"X{fitted.feature[index] + 1}", fitted.threshold[index]])
            walk(fitted.children_left[index], 2 * node)
            walk(fitted.children_right[index], 2 * node + 1)

    walk(0, 1)
    regions = read("regions", {"splits": splits, "leaves": leaves, **PLANE}).panels[0][1]
    found = re.findall(
        r"(\d+): X1 from (\S+) to (\S+), X2 from (\S+) to (\S+)\.", regions.describe()
    )
    table = np.array(found, float)
    middles = np.c_[table[:, 1:3].mean(1), table[:, 3:].mean(1)]
    assert len(found) == 6 and list(model.apply(middles)) == list(table[:, 0])


def test_regions_in_a_terminal():
    lines = shown("regions", splits=[[1, "X1", 4], [3, "X2", 7]], **PLANE)
    assert [line.split() for line in lines if "R" in line] == [
        ["│", "│", "R3", "│"],
        ["│", "R1", "│", "│"],
        ["│", "│", "R2", "│"],
    ]
    (wall,) = [line for line in lines if "├" in line]
    assert wall.split()[0] == "7" and wall.index("├") == lines[-2].index("4")


def test_a_thin_region_keeps_its_label():
    lines = shown("regions", splits=[[1, "X1", 0.001], [3, "X2", 9.999]], **PLANE)
    assert sorted(re.findall(r"R\d", "".join(lines))) == ["R1", "R2", "R3"]
