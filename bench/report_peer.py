"""What a user would write instead of `servelens report`: load the results, draw five charts, save a workbook."""
import json
import sys
from pathlib import Path

import matplotlib
import pandas

matplotlib.use("Agg")
from matplotlib import pyplot  # noqa: E402

study, output = Path(sys.argv[1]), Path(sys.argv[2])
output.mkdir(parents=True, exist_ok=True)
runs = pandas.DataFrame(
    {"config": file.parent.name, **{key: value for key, value in json.loads(file.read_text()).items() if not isinstance(value, list)}}
    for file in sorted(study.glob("*/*.json"))
)
metrics = ["output_throughput", "p99_ttft_ms", "p99_itl_ms", "mean_tpot_ms", "request_throughput"]
medians = runs.groupby(["max_concurrency", "config"])[metrics].median()
for metric in metrics:
    medians[metric].unstack().plot(marker="o", logx=True, title=metric)
    pyplot.savefig(output / f"{metric}.png")
    pyplot.close()
with pandas.ExcelWriter(output / "report.xlsx") as book:
    runs.to_excel(book, sheet_name="runs", index=False)
    medians.to_excel(book, sheet_name="medians")
