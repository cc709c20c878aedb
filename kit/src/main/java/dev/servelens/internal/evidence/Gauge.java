package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.Optional;

/** Anything that can be read off a run: a measure, a user's score, or a run's energy. */
public interface Gauge {
  /** Its name, its unit and the direction in which it is better. */
  Measure measure();

  Optional<Quantity> read(BenchRun run);

  /** The metrics that it rests on; a finding that spoils one of them spoils it. */
  List<Metric> metrics();

  /** The figure that speaks for the cell's repeats. */
  default Optional<Quantity> read(Cell cell) {
    return Quantity.median(cell.figures(this));
  }

  default Message label() {
    return Derived.label(measure());
  }

  /** +1 where more is better, -1 where less is. */
  default int sign() {
    return measure().metric().direction() == Direction.LOWER ? -1 : 1;
  }

  static Gauge of(Measure measure) {
    return new OfMeasure(measure);
  }

  static Gauge of(Metric metric) {
    return of(Measure.of(metric));
  }

  /** A column of {@code runs}, as stated or as it follows from the run's other figures. */
  record OfMeasure(Measure measure) implements Gauge {
    @Override
    public Optional<Quantity> read(BenchRun run) {
      return Derived.of(run, measure);
    }

    @Override
    public List<Metric> metrics() {
      return Derived.basis(measure.metric());
    }
  }
}
