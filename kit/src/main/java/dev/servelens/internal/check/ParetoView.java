package dev.servelens.internal.check;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The Pareto front as a table and a chart. */
final class ParetoView {
  private static final int MOST_CHARTS = 2;
  private static final Measure PER_USER = Measure.of(Metric.USER_OUTPUT_TPS);

  private ParetoView() {}

  /** Every cell, with whether it is on its front. */
  static Rows table(List<Pareto> all) {
    return table(all.stream().flatMap(pareto -> pareto.spots().stream()).toList(), false);
  }

  private static Rows table(List<Pareto.Spot> spots, boolean frontOnly) {
    boolean perGpu = spots.stream().anyMatch(spot -> Derived.gpus(spot.cell().settings()) > 0);
    return CheckTables.ofCells("pareto", Message.of("check.title.pareto"), spots, Pareto.Spot::cell)
        .add(Column.measure(PER_USER), Pareto.Spot::perUser)
        .add(
            Column.metric(Metric.OUTPUT_TPS).asDetail(frontOnly && perGpu),
            spot -> spot.cell().median(Metric.OUTPUT_TPS))
        .add(
            Column.number(
                "output_tps_per_gpu", "judge.metric.output_tps_per_gpu", Unit.TOKENS_PER_S),
            spot -> spot.cell().median(Measure.of(Derived.OUTPUT_TPS_PER_GPU)))
        .add(Column.bool("on_front", "check.on_front").asDetail(frontOnly), Pareto.Spot::onFront)
        .add(Columns.RUNS, spot -> spot.cell().ids())
        .build();
  }

  /** The fronts with the most cells, each as a chart and a table. */
  static List<Block> blocks(List<Pareto> all) {
    List<Block> blocks = new ArrayList<>();
    Comparator<Pareto> largestFirst = Comparator.comparingInt(pareto -> -pareto.spots().size());
    for (Pareto pareto : all.stream().sorted(largestFirst).limit(MOST_CHARTS).toList()) {
      blocks.add(new Block.Picture(chart(pareto, all.size() > 1)));
      blocks.add(Block.foldedIfLong(table(pareto.front(), true)));
      blocks.add(
          new Block.Note(
              Message.of(pareto.isPerGpu() ? "check.pareto.note" : "check.pareto.no_gpus")));
    }
    return blocks;
  }

  private static Chart chart(Pareto pareto, boolean oneOfSeveral) {
    Measure throughput =
        Measure.of(pareto.isPerGpu() ? Derived.OUTPUT_TPS_PER_GPU : Metric.OUTPUT_TPS);
    List<Pareto.Spot> behind = pareto.spots().stream().filter(spot -> !spot.onFront()).toList();
    Settings first = pareto.spots().get(0).cell().settings();
    Settings field =
        first.only(
            name -> name.equals(Setting.MODEL) || Setting.partOf(name) == Setting.Part.WORKLOAD);
    Message title =
        oneOfSeveral && !field.isEmpty()
            ? Message.of("check.chart.pareto_of").with("settings", field)
            : Message.of("check.chart.pareto");
    Chart.Axis y = new Chart.Axis(Derived.label(throughput), Unit.TOKENS_PER_S);
    return Sketch.of(title, Chart.Axis.of(PER_USER), y)
        .front(dots(pareto.front()), Chart.Style.LINE_AND_POINTS)
        .scatter(Message.of("check.pareto.behind"), dots(behind))
        .chart();
  }

  private static List<Chart.Dot> dots(List<Pareto.Spot> spots) {
    return spots.stream()
        .map(spot -> Chart.Dot.at(spot.perUser().value(), spot.perGpu().value()))
        .toList();
  }
}
