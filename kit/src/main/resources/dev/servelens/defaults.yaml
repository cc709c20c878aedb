# The study file behind every study. A study's own score of the same name replaces one of these.
scores:
  # Output, uncached input and cached input tokens a second, weighed by their cost.
  weighted_tps: 16.796 * output_tps + 2.799 * uncached_input_tps + 0.56 * cached_input_tps
