package dev.servelens.internal.read.log;

import dev.servelens.internal.vocabulary.Metric;
import org.jspecify.annotations.Nullable;

/** Counts the lines of one kind, and keeps the first to quote it. */
final class Tally {
  private @Nullable Hit first;
  private int count;

  void add(Hit line) {
    first = count++ == 0 ? line : first;
  }

  int count() {
    return count;
  }

  void clear() {
    first = null;
    count = 0;
  }

  void report(Metric metric, LogFacts into) {
    if (first != null) {
      into.put(
          first
              .figure(metric, count)
              .asDerived()
              .definedAs(QuotedLine.of(first.text()).shortened()));
    }
  }
}
