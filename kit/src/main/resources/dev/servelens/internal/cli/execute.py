"""Executes a notebook in place, up to its first failing cell, whose error stays among the outputs."""

import contextlib
import sys

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

notebook = nbformat.read(sys.argv[1], as_version=4)
client = NotebookClient(
    notebook, kernel_name="java", startup_timeout=300, iopub_timeout=60, record_timing=False, coalesce_streams=True
)
with contextlib.suppress(CellExecutionError):
    client.execute()
nbformat.write(notebook, sys.argv[1])
