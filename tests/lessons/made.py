"""Lessons as Jupyter would save them, with no kernel."""

import json

import prophecies

BIDS = ["2 2 2 1"] * 4
HAND = {"North": "R11 R10 R2 G2 B10 B5 B1 Y3 Y6 Y8"}


def to_lead(**more):
    return prophecies.setup(hands=HAND, future="R G B", lead="North", bids=BIDS, seed=1, **more)


def cell(shown):
    """Text is Markdown, a dict is a cell already, and anything else is displayed."""
    if isinstance(shown, dict):
        return shown
    if isinstance(shown, str):
        return {"cell_type": "markdown", "metadata": {}, "source": shown}
    return displaying(shown._repr_mimebundle_()[0])


def displaying(data, source="raise SystemExit"):
    output = {"output_type": "display_data", "metadata": {}, "data": data}
    return code(source, output)


def code(source, *outputs, count=1):
    cell = {"cell_type": "code", "metadata": {}, "source": source}
    return {**cell, "execution_count": count, "outputs": list(outputs)}


def notebook(*shown):
    cells = list(map(cell, shown))
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()
