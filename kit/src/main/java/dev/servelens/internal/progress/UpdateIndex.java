package dev.servelens.internal.progress;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The page that lists the updates, with a trend chart for each tracked metric. */
public final class UpdateIndex {
  private static final int MOST_LINES = 6;

  private record Reading(int update, StoredUpdate.Value value) {}

  private UpdateIndex() {}

  /** The history is in order, and not empty. */
  public static Document of(List<StoredUpdate> history, Dataset study) {
    List<StoredUpdate> latestFirst = new ArrayList<>(history);
    Collections.reverse(latestFirst);
    StoredUpdate last = latestFirst.get(0);
    LocalClock clock = LocalClock.of(study.wishes().over(last.wishes()));
    Rows rows =
        Rows.of("updates", Message.of("progress.all"), latestFirst)
            .add(Column.integer("number", "progress.number"), StoredUpdate::number)
            .add(Columns.TIME.asDetail(), StoredUpdate::time)
            .add(Column.text("local_time", "progress.time"), update -> clock.text(update.time()))
            .add(Column.text("verdict", "compare.verdict"), UpdateIndex::trend)
            .add(Columns.CONFIG.asDetail(), StoredUpdate::config)
            .add(
                Column.text("standing", "progress.section.standing"),
                update ->
                    update.held().stream()
                        .filter(held -> held.lane().isPresent())
                        .map(StoredUpdate.Held::name)
                        .toList())
            .add(Column.text("headline", "progress.headline"), StoredUpdate::headline)
            .add(
                Column.text("amended", "progress.amended"),
                update ->
                    update.amended().stream().reduce((earlier, later) -> later).map(clock::text))
            .build();
    List<Block> listed = new ArrayList<>(List.of(new Block.Tabular(rows)));
    latestFirst.forEach(update -> listed.add(link(update)));
    List<Section> sections = new ArrayList<>();
    List<Block> charts = charts(history);
    if (!charts.isEmpty()) {
      sections.add(new Section("trends", Message.of("progress.trends"), charts));
    }
    sections.add(new Section("updates", Message.of("progress.all"), listed));
    Tone tone = trend(last).map(Trend::tone).orElse(Tone.NEUTRAL);
    return new Document(
        Message.of("progress.index").with("study", study.title()),
        List.of(new Block.Banner(tone, last.headline()), link(last)),
        sections,
        List.of(rows));
  }

  private static Optional<Trend> trend(StoredUpdate update) {
    return Coded.parse(Trend.class, update.verdict());
  }

  private static Block link(StoredUpdate update) {
    return new Block.Link(
        Message.of("progress.open").with("number", update.number()),
        StoredUpdate.folderOf(update.number()) + "/update.html");
  }

  private static List<Block> charts(List<StoredUpdate> history) {
    List<Reading> readings = new ArrayList<>();
    for (StoredUpdate update : history) {
      update.tracked().forEach(value -> readings.add(new Reading(update.number(), value)));
    }
    Chart.Axis x = new Chart.Axis(Message.of("progress.number"), Unit.COUNT);
    List<Block> charts = new ArrayList<>();
    for (List<Reading> ofMetric :
        Performance.grouped(readings, reading -> reading.value.measure().column())) {
      Measure measure = ofMetric.get(0).value.measure();
      List<List<Reading>> lines =
          List.copyOf(
              Performance.grouped(
                  ofMetric, reading -> List.of(reading.value.lane(), reading.value.key())));
      List<Chart.Series> series =
          lines.subList(Math.max(0, lines.size() - MOST_LINES), lines.size()).stream()
              .map(UpdateIndex::series)
              .toList();
      charts.add(
          new Block.Picture(
              Sketch.of(
                      Message.of("progress.chart").with("measure", Derived.label(measure)),
                      x,
                      Chart.Axis.of(measure))
                  .draw(series)
                  .chart()));
    }
    return charts;
  }

  private static Chart.Series series(List<Reading> line) {
    Reading last = line.get(line.size() - 1);
    return new Chart.Series(
        last.value.lane().isEmpty()
            ? last.value.context()
            : Message.list(List.of(last.value.lane(), last.value.context())),
        Chart.Style.LINE_AND_POINTS,
        line.stream().map(reading -> Chart.Dot.at(reading.update, reading.value.value())).toList());
  }
}
