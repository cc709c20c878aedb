format_version: 1
title: Heron 调优
time_zone: Asia/Shanghai
ignore:
  - scratch/**
settings:
  hardware: Example GPU
  "t*/**":
    workload: chat
paths:
  - t{max_num_batched_tokens}/u{concurrency}-*
links:
  "t512/*.csv": logs/one.log#2
columns:
  - {files: "**.csv", column: lag, as: ttft_ms, unit: s}
  - {column: when, as: time}
aliases:
  speed: output_tps
targets:
  - ttft_ms<500
  - mix>=700
scores:
  mix: 2 * output_tps
thresholds:
  gpu_temp_c: 80
baseline: max_num_seqs=64
gpu_price: 2.5
currency: USD
energy_rule: strict
track: [output_tps, ttft_ms]
limits:
  nesting: 400
