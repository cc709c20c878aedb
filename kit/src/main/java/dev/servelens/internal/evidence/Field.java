package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The configurations that may be ranked against each other: those of one tool, model, hardware,
 * engine, workload and definition of throughput.
 *
 * @param curves the fastest first
 * @param speed the rate that speaks for them: output throughput wherever any has it
 * @param ranking by that rate; empty when no clean cell has it
 */
public record Field(List<Curve> curves, Gauge speed, Optional<Ranking> ranking) {
  /** Those with an output throughput first, then by their configurations, then by their runs. */
  static final Comparator<Field> MAIN_FIRST =
      Comparator.comparing(
              (Field field) ->
                  field.ranking.isEmpty() || !field.speed.measure().equals(Performance.OUTPUT))
          .thenComparingInt(
              field -> field.first().source() == BenchRun.Kind.PROSE ? 0 : -field.curves.size())
          .thenComparingInt(
              field -> -field.curves.stream().mapToInt(curve -> curve.runs().size()).sum());

  static Field of(Evidence evidence, List<Curve> curves) {
    List<Cell> cells = curves.stream().flatMap(curve -> curve.cells().stream()).toList();
    Gauge speed = speedOf(cells);
    Optional<Ranking> ranking = evidence.ranking(cells, speed);
    Map<String, Integer> places = new HashMap<>();
    ranking.ifPresent(
        known -> known.leaders().forEach(cell -> places.put(cell.config(), places.size())));
    return new Field(
        curves.stream()
            .sorted(
                Comparator.comparingInt(
                    curve -> places.getOrDefault(curve.config(), places.size())))
            .toList(),
        speed,
        ranking);
  }

  /** The first throughput that any of the cells states. */
  public static Gauge speedOf(List<Cell> cells) {
    return Gauge.of(
        cells.stream()
            .flatMap(cell -> cell.leading().stream())
            .min(
                Comparator.comparingInt(
                    measure -> Performance.THROUGHPUTS.indexOf(measure.metric())))
            .orElse(Performance.OUTPUT));
  }

  public Cell first() {
    return curves.get(0).first();
  }

  public List<Cell> cells() {
    return curves.stream().flatMap(curve -> curve.cells().stream()).toList();
  }

  /** The settings that say which of these fields this one is. */
  public Settings among(List<Field> all) {
    return first()
        .settings()
        .only(Settings.varying(all.stream().map(Field::subject).toList())::contains);
  }

  private Settings subject() {
    return first()
        .settings()
        .only(
            name ->
                Performance.OF_SYSTEM.contains(name)
                    || Setting.partOf(name) == Setting.Part.WORKLOAD);
  }
}
