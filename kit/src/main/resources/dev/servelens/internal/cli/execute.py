"""Executes a notebook in place, up to its first failing cell, whose error stays among the outputs.

In a cell tagged raises-exception, a refusal by servelens is no failure: it becomes the cell's text.
A second argument names a page to write, which loads nothing from elsewhere.
"""

import contextlib
import pathlib
import re
import sys

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

REFUSAL = re.compile(r"dev\.servelens\.ServelensException: ([^\x1b]*)")
OFFLINE = """{% extends 'lab/index.html.j2' %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}"""


def take_refusal(cell, **_):
    for index, output in enumerate(cell.outputs):
        if output.output_type == "error":
            refusal = REFUSAL.search("\n".join(output.traceback))
            if not refusal or "raises-exception" not in cell.metadata.get("tags", []):
                raise CellExecutionError.from_cell_and_msg(cell, output)
            cell.outputs[index] = nbformat.v4.new_output(
                "display_data", data={"text/plain": refusal[1].strip()}, metadata={"servelens_refusal": True}
            )


def write_page(notebook, path):
    from nbconvert import HTMLExporter

    exporter = HTMLExporter(raw_template=OFFLINE, exclude_input_prompt=True, exclude_output_prompt=True)
    page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": path.stem}})
    path.write_text(page, encoding="utf-8")


notebook = nbformat.read(sys.argv[1], as_version=4)
client = NotebookClient(
    notebook,
    kernel_name="java",
    startup_timeout=300,
    iopub_timeout=60,
    record_timing=False,
    coalesce_streams=True,
    on_cell_executed=take_refusal,
)
with contextlib.suppress(CellExecutionError):
    client.execute()
nbformat.write(notebook, sys.argv[1])
if len(sys.argv) > 2:
    write_page(notebook, pathlib.Path(sys.argv[2]))
