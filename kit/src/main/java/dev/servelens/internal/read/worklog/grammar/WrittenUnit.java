package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.Locale;

/** A unit as written, with the factor that takes it to ms, GiB, a fraction and so on. */
record WrittenUnit(Dimension dimension, double factor) {
  /** Reads the lexicon's {@code time 1000}. */
  static WrittenUnit parse(String value) {
    int gap = value.indexOf(' ');
    String name = gap < 0 ? value : value.substring(0, gap);
    return new WrittenUnit(
        Dimension.valueOf(name.toUpperCase(Locale.ROOT)),
        gap < 0 ? 1 : Double.parseDouble(value.substring(gap + 1)));
  }

  double factorFor(Metric metric) {
    return dimension == Dimension.TIME && metric.unit() == Unit.SECONDS ? factor / 1000 : factor;
  }
}
