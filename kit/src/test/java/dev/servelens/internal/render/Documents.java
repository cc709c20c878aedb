package dev.servelens.internal.render;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Invented documents that use every kind of block, chart and cell. */
public final class Documents {
  /** Markup of every output format, as a careless or unusual input might hold it. */
  public static final String AWKWARD =
      "=1+1 <img src=x onerror=alert(1)></svg></script> | *a* [b](c) `d` & \"e\" _x0041_";

  public static final List<Words> BOTH = List.of(Words.ENGLISH, Words.CHINESE);
  public static final Chart.Axis SPEED = Chart.Axis.of(Measure.of(Metric.OUTPUT_TPS));
  public static final Chart.Axis LOAD =
      new Chart.Axis(Setting.label("concurrency"), Unit.COUNT, Chart.Scale.LOG2);
  public static final Chart.Axis TIME =
      new Chart.Axis(Message.verbatim("time"), Unit.NONE, Chart.Scale.TIME);
  public static final long NOON = Instant.parse("2031-03-04T12:00:00Z").toEpochMilli();

  private Documents() {}

  /** One row of {@link #trials}. */
  public record Trial(
      String name, double before, double after, double input, BenchRun.Status status) {}

  public static Rows trials() {
    return trials(
        List.of(
            new Trial("plain", 200, 250, 1000, BenchRun.Status.OK),
            new Trial(AWKWARD, 80.125, 1416.4, 3000, BenchRun.Status.PARTIAL),
            new Trial("崩溃", 0, 9.5, Double.NaN, BenchRun.Status.FAILED)));
  }

  public static Rows trials(List<Trial> trials) {
    Column.Formula score =
        new Column.Formula.WeightedSum(
            List.of(
                new Column.Formula.Term("output_tps", 4),
                new Column.Formula.Term("input_tps", 0.5)));
    return Rows.of("trials", Message.of("vocab.runs"), trials)
        .add(Column.text("run", "vocab.run"), Trial::name)
        .add(Column.setting("engine"), trial -> "vllm")
        .add(
            Column.of("before", Message.verbatim("before"), Column.Type.NUMBER, Unit.TOKENS_PER_S),
            Trial::before)
        .add(
            Column.metric(Metric.OUTPUT_TPS),
            trial ->
                new Quantity(
                    trial.after(),
                    Unit.TOKENS_PER_S,
                    List.of(Origin.of("runs/a b.json", (int) trial.after()))))
        .add(Column.metric(Metric.INPUT_TPS).asDetail(), Trial::input)
        .add(
            Column.number("change", "vocab.role.delta", Unit.CHANGE)
                .computedAs(new Column.Formula.Ratio("output_tps", "before", -1)),
            trial -> trial.before() == 0 ? Double.NaN : trial.after() / trial.before() - 1)
        .add(
            Column.metric(Metric.SCORE).computedAs(score),
            trial -> 4 * trial.after() + 0.5 * trial.input())
        .add(Column.text("status", "vocab.role.result"), Trial::status)
        .add(
            Column.time("time", "vocab.linked_by.time"),
            trial -> new Moment(NOON + (long) trial.after() * 1000, Moment.Clock.ABSOLUTE))
        .build();
  }

  /** A saturating curve over concurrency 1 to 32. */
  public static Chart.Series curve(String name, Chart.Style style, double top) {
    return new Chart.Series(
        Message.verbatim(name),
        style,
        IntStream.of(1, 2, 4, 8, 16, 32)
            .mapToObj(load -> Chart.Dot.at(load, top * load / (load + 6)))
            .map(
                dot ->
                    new Chart.Dot(dot.x(), dot.y(), dot.y() * 0.92, dot.y() * 1.08)
                        .from(List.of(Origin.of("sweep.csv", (int) dot.x()))))
            .toList());
  }

  public static Chart.Plot plot(Chart.Axis x, List<Chart.Series> series) {
    return new Chart.Plot(SPEED.label(), x, List.of(new Chart.Facet(null, SPEED, series)));
  }

  public static Chart.Plot curves() {
    return plot(
        LOAD,
        List.of(
            curve("budget 256", Chart.Style.LINE_AND_POINTS, 500),
            curve("budget 1024", Chart.Style.POINTS, 1400),
            curve("budget 1024", Chart.Style.BAND, 1380),
            curve(AWKWARD, Chart.Style.LINE_AND_POINTS, 900),
            new Chart.Series(
                Message.verbatim("target"),
                Chart.Style.REFERENCE,
                List.of(Chart.Dot.at(1, 1000), Chart.Dot.at(64, 1000))),
            new Chart.Series(
                Message.of("chart.failed"),
                Chart.Style.FAILED,
                List.of(Chart.Dot.at(64, Double.NaN)))));
  }

  public static Chart.Plot crowd(int lines) {
    return plot(
        LOAD,
        IntStream.range(0, lines)
            .mapToObj(
                i ->
                    curve("max_num_seqs=" + (i + 1) * 8, Chart.Style.LINE_AND_POINTS, 300 + 70 * i))
            .toList());
  }

  /** A sample every ten seconds, with one spike to 5,000 and an hour's pause in the middle. */
  public static Chart.Series samples(Message name, int count) {
    Chart chart =
        Sketch.of(name, Chart.Axis.TIME, SPEED)
            .samples(
                name,
                0,
                count,
                i -> NOON + i * 10_000.0 + (i > count / 2 ? 3_600_000 : 0),
                i -> i == count / 3 ? 5000 : 900 + 500 * Math.sin(i / 90.0) + i % 7 * 30)
            .chart();
    return ((Chart.Plot) chart).facets().get(0).series().get(0);
  }

  public static Chart.Plot overTime() {
    Chart.Axis queue =
        new Chart.Axis(Metric.COMPLETED_REQUESTS.label(), Unit.COUNT, Chart.Scale.LINEAR);
    return new Chart.Plot(
        Message.of("vocab.basis.log"),
        TIME,
        List.of(
            new Chart.Facet(null, SPEED, List.of(samples(SPEED.label(), 3000))),
            new Chart.Facet(
                null,
                queue,
                List.of(
                    samples(Message.verbatim("running"), 2000),
                    samples(Message.verbatim("waiting"), 100)))));
  }

  public static Chart.Bars bars() {
    return new Chart.Bars(
        Message.of("vocab.role.delta"),
        new Chart.Axis(Message.of("vocab.role.delta"), Unit.CHANGE, Chart.Scale.LINEAR),
        0,
        List.of(
            new Chart.Bar(Setting.label("max_num_batched_tokens"), 0.42, 0.3, 0.55, Tone.GOOD),
            new Chart.Bar(Message.verbatim(AWKWARD), -0.12, -0.2, -0.03, Tone.BAD),
            new Chart.Bar(
                Setting.label("kv_cache_dtype"), 0.02, Double.NaN, Double.NaN, Tone.NEUTRAL)));
  }

  public static Chart.Heatmap heatmap() {
    List<Chart.Tile> tiles = new ArrayList<>();
    for (int load = 1; load <= 32; load *= 2) {
      for (int budget = 256; budget <= 2048; budget *= 2) {
        double value =
            load == 32 && budget == 2048 ? Double.NaN : 30 * Math.sqrt(load * budget / 32.0);
        tiles.add(new Chart.Tile(load, budget, value, load != 2));
      }
    }
    Chart.Axis budget =
        new Chart.Axis(Setting.label("max_num_batched_tokens"), Unit.NONE, Chart.Scale.LOG2);
    return new Chart.Heatmap(Message.of("vocab.config"), LOAD, budget, SPEED, tiles);
  }

  public static Document everything() {
    Message awkward = Message.verbatim(AWKWARD);
    Message figure =
        Message.of("vocab.measure")
            .with("metric", Metric.OUTPUT_TPS)
            .with("stat", new Quantity(1416.4, Unit.TOKENS_PER_S, List.of(Origin.of(AWKWARD, 7))));
    Rows trials = trials();
    return new Document(
        awkward,
        List.of(
            new Block.Banner(Tone.GOOD, figure),
            new Block.Bullets(List.of(figure, awkward)),
            new Block.Picture(curves())),
        List.of(
            new Section(
                "runs",
                Message.of("vocab.role.result"),
                List.of(
                    new Block.Paragraph(awkward),
                    new Block.Tabular(trials),
                    new Block.Picture(bars()))),
            new Section(
                "model",
                Message.of("vocab.setting.model"),
                List.of(
                    new Block.Heading(awkward),
                    new Block.Picture(heatmap()),
                    new Block.Picture(crowd(14)))),
            new Section(
                "log",
                Message.of("vocab.file"),
                List.of(
                    new Block.Picture(overTime()),
                    new Block.Details(
                        awkward,
                        List.of(new Block.Code("```\n" + AWKWARD), new Block.Note(awkward))),
                    new Block.Link(awkward, "javascript:update 2.html")))),
        List.of(trials));
  }

  /** A decision page with this many sentences, one section and an appendix. */
  public static Document decision(int sentences) {
    Message sentence =
        Message.verbatim("The candidate leads at every load that was measured. ".repeat(2));
    return new Document(
        Message.verbatim("Token budget"),
        List.of(
            new Block.Labelled(
                Message.of("decision.label.question"), List.of(Message.verbatim(AWKWARD))),
            new Block.Banner(Tone.GOOD, Message.of("decision.ask.which")),
            new Block.Labelled(
                Message.of("decision.label.findings"), Collections.nCopies(sentences, sentence)),
            new Block.Tabular(trials())),
        List.of(
            new Section(
                "runs", Message.of("vocab.setting.model"), List.of(new Block.Picture(curves())))),
        List.of(),
        List.of(
            new Section("log", Message.of("vocab.file"), List.of(new Block.Code("folded away")))));
  }

  /** Far more columns than a page has room for; a cell is 1,000,000 + 1,000 × row + column. */
  public static Rows wide(int rows, int columns) {
    var table =
        Rows.of("wide", Message.of("vocab.runs"), IntStream.range(0, rows).boxed().toList());
    for (int column = 0; column < columns; column++) {
      int base = 1_000_000 + column;
      table.add(
          Column.integer("c" + column, "vocab.line")
              .labelled(Message.verbatim("max_tokens_" + column)),
          row -> base + 1000 * row);
    }
    return table.build();
  }
}
