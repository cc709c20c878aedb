package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a start served: its samples, its timed requests and the counts that add up over them. */
final class Traffic {
  final Samples.Builder samples = new Samples.Builder();
  final List<Request> requests = new ArrayList<>();
  private final Map<Metric, Ratio> ratios = new HashMap<>();
  final Ratio acceptance = ratio(Metric.SPEC_ACCEPT_RATE);
  final Ratio cacheHits = ratio(Metric.CACHE_HIT_RATE);
  private double preemptions;
  private Origin firstPreemption = Origin.NONE;

  /** A share of two counts summed over lines; a mean of the lines' shares would be biased. */
  static final class Ratio {
    private final Metric metric;
    private double part;
    private double whole;
    private Origin first = Origin.NONE;

    private Ratio(Metric metric) {
      this.metric = metric;
    }

    void add(double morePart, double moreWhole, Hit hit) {
      if (morePart >= 0 && moreWhole > 0) {
        first = whole == 0 ? hit.origin() : first;
        part += morePart;
        whole += moreWhole;
      }
    }

    private void report(LogFacts into) {
      if (whole > 0) {
        into.put(Figure.of(metric, Stat.VALUE, part / whole, first).asDerived());
      }
    }
  }

  Ratio ratio(Metric metric) {
    return ratios.computeIfAbsent(metric, Ratio::new);
  }

  void preempted(double count, Hit hit) {
    preemptedInAll(preemptions + count, hit);
  }

  void preemptedInAll(double count, Hit hit) {
    if (count > preemptions) {
      firstPreemption = preemptions == 0 ? hit.origin() : firstPreemption;
      preemptions = count;
    }
  }

  boolean isEmpty() {
    return samples.size() == 0 && requests.isEmpty();
  }

  void report(LogFacts into) {
    ratios.values().forEach(ratio -> ratio.report(into));
    if (preemptions > 0) {
      into.put(Figure.of(Start.PREEMPTIONS, Stat.VALUE, preemptions, firstPreemption));
    }
  }
}
