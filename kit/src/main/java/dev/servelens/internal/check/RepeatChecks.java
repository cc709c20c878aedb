package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cases;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.RepeatOrder;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds repeats that drift or disagree, once a cold one is set aside. */
final class RepeatChecks {
  /** People paste results to compare them, so those of one note are repeats only if they agree. */
  private static final double PASTED_SPREAD = 0.12;

  /** Or if they lie within so many of the deviations that their tool printed. */
  private static final double DEVIATIONS = 6;

  private static final double LEAST_SPREAD = 0.03;

  private RepeatChecks() {}

  static Stream<Doubt> findings(Dataset data) {
    Cases noisy = new Cases("noisy_repeats", Doubt.Severity.WARNING);
    Cases unlike = new Cases("unlike_repeats", Doubt.Severity.WARNING);
    List<Doubt> drift = RepeatOrder.drift(data).toList();
    Set<String> drifting =
        drift.stream().flatMap(each -> each.runs().stream()).collect(Collectors.toSet());
    double widest = Threshold.REPEAT_SPREAD.in(data.wishes());
    Set<String> notes =
        data.facts(InputFile.class).stream()
            .filter(file -> file.format().contains(BenchRun.WORKLOG))
            .map(InputFile::file)
            .collect(Collectors.toSet());
    for (Cell cell : Evidence.of(data).cells()) {
      if (cell.status() == BenchRun.Status.OK && !drifting.contains(cell.repeats().get(0).id())) {
        boolean pasted =
            cell.repeats().stream()
                .allMatch(
                    run ->
                        run.kind() == BenchRun.Kind.RESULT && notes.contains(run.origin().file()));
        cell.leading().ifPresent(measure -> spread(cell, measure, widest, pasted, noisy, unlike));
        if (pasted) {
          prefill(cell).ifPresent(measure -> spread(cell, measure, widest, false, unlike, unlike));
        }
      }
    }
    return Stream.of(drift.stream(), unlike.finding(), noisy.finding()).flatMap(each -> each);
  }

  /** Pasted blocks of two states may differ in nothing but how soon they answer. */
  private static Optional<Measure> prefill(Cell cell) {
    return cell.repeats()
        .get(0)
        .figure(Metric.TTFT_MS)
        .map(Figure::measure)
        .filter(
            measure ->
                !cell.leading().equals(Optional.of(measure)) && !cell.figures(measure).isEmpty());
  }

  private static void spread(
      Cell cell, Measure measure, double widest, boolean pasted, Cases noisy, Cases unlike) {
    List<Figure> sorted =
        cell.figures(measure).stream().sorted(Comparator.comparingDouble(Figure::value)).toList();
    Figure low = sorted.get(0);
    Figure high = sorted.get(sorted.size() - 1);
    double spread = 1 - low.value() / high.value();
    if (spread > widest || (pasted && spread > widestOfPasted(cell, high))) {
      boolean apart = pasted || high.value() > Contrasts.BEYOND_NOISE * low.value();
      (apart ? unlike : noisy)
          .add(
              cell.repeats(),
              apart ? high.value() - low.value() : spread,
              Message.of(apart ? "validity.unlike_repeats" : "validity.noisy_repeats")
                  .with("config", cell.config())
                  .with("load", Performance.describeLoad(cell.settings()))
                  .with("measure", measure)
                  .with("low", low.quantity())
                  .with("high", high.quantity()),
              List.of(low.origin(), high.origin()));
    }
  }

  private static double widestOfPasted(Cell cell, Figure high) {
    double stated =
        cell.figures(new Measure(high.metric(), Stat.STD)).stream()
            .mapToDouble(each -> Math.max(LEAST_SPREAD, DEVIATIONS * each.value() / high.value()))
            .max()
            .orElse(PASTED_SPREAD);
    return Math.min(stated, PASTED_SPREAD);
  }
}
