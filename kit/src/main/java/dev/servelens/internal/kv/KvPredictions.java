package dev.servelens.internal.kv;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.kv.predict.Capacity;
import dev.servelens.internal.kv.predict.CapacityPredictor;
import dev.servelens.internal.kv.predict.Deployment;
import dev.servelens.internal.kv.predict.Knob;
import dev.servelens.internal.kv.predict.ModelConfig;
import dev.servelens.internal.kv.predict.PredictedCapacity;
import dev.servelens.internal.kv.predict.StudyCheck;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Predicted KV capacity: one server, one setting varied, or a study's starts checked. */
public final class KvPredictions {
  private static final String TABLE = "kv_prediction";

  /** The printed memory is rounded, and ranks differ by about this much. */
  private static final double CLOSE = 0.015;

  private KvPredictions() {}

  /** One row, under a sentence that says what it means. */
  public static Document of(PredictedCapacity prediction) {
    Rows.Builder<PredictedCapacity> rows =
        Rows.of(TABLE, Message.of("kv.predicted.title"), List.of(prediction));
    addResults(rows);
    addInputs(rows);
    Rows table = rows.build();
    List<Block> blocks = new ArrayList<>();
    if (prediction.capacity().isPresent()) {
      blocks.add(
          new Block.Paragraph(Message.sentences(summary(prediction, prediction.capacity().get()))));
      blocks.add(new Block.Tabular(table));
    }
    return document(blocks, List.of(prediction), table);
  }

  /** A row for each value of one setting, and a chart if they are numbers. */
  public static Document sweep(ModelConfig config, Deployment server, Knob knob, List<?> values) {
    List<PredictedCapacity> predictions =
        values.stream()
            .map(value -> CapacityPredictor.predict(config, server.with(knob, value)))
            .toList();
    Rows.Builder<PredictedCapacity> rows =
        Rows.of(TABLE, Message.of("kv.predicted.title"), predictions);
    if (!isResult(knob)) {
      rows.add(input(knob), each -> each.server().values().get(knob));
    }
    addResults(rows);
    addInputs(rows, knob);
    Rows table = rows.build();
    List<Block> blocks = new ArrayList<>();
    chart(knob, predictions).ifPresent(chart -> blocks.add(new Block.Picture(chart)));
    blocks.add(new Block.Tabular(table));
    return document(blocks, predictions, table);
  }

  /** Each configuration's printed capacity beside the predicted one. */
  public static Document of(List<StudyCheck> checks) {
    Rows.Builder<StudyCheck> rows =
        Rows.of(TABLE, Message.of("kv.predicted.title"), checks)
            .add(Columns.CONFIG, check -> check.pool().config())
            .add(
                Column.number("printed_tokens", "kv.printed", Unit.TOKENS),
                check -> check.pool().capacity())
            .add(Column.number("error", "kv.error", Unit.CHANGE), StudyCheck::error);
    addResults(rows.via(StudyCheck::prediction));
    addInputs(rows.via(StudyCheck::prediction));
    Rows table = rows.build();
    List<Block> blocks = new ArrayList<>();
    if (checks.isEmpty()) {
      blocks.add(new Block.Paragraph(Message.of("kv.check.none")));
    } else {
      checks.stream()
          .filter(check -> Double.isFinite(check.error()))
          .max(Comparator.comparingDouble(check -> Math.abs(check.error())))
          .ifPresent(worst -> blocks.add(verdict(worst)));
      blocks.add(new Block.Tabular(table));
    }
    return document(blocks, checks.stream().map(StudyCheck::prediction).toList(), table);
  }

  private static Block verdict(StudyCheck worst) {
    boolean close = Math.abs(worst.error()) <= CLOSE;
    Message text =
        Message.of(close ? "kv.check.close" : "kv.check.far").with("error", worst.error());
    return new Block.Banner(
        close ? Tone.GOOD : Tone.WARN, text.with("config", worst.pool().config()));
  }

  private static Document document(
      List<Block> blocks, List<PredictedCapacity> predictions, Rows table) {
    List<Block> lead = new ArrayList<>();
    predictions.stream()
        .flatMap(prediction -> prediction.reason().stream())
        .distinct()
        .map(reason -> Message.of("kv.declined").with("reason", reason))
        .forEach(declined -> lead.add(new Block.Banner(Tone.WARN, declined)));
    lead.addAll(blocks);
    predictions.stream()
        .flatMap(prediction -> prediction.notes().stream())
        .distinct()
        .forEach(note -> lead.add(new Block.Note(note)));
    return new Document(table.title(), lead, List.of(), List.of(table));
  }

  private static List<Message> summary(PredictedCapacity prediction, Capacity capacity) {
    List<Message> sentences = new ArrayList<>();
    sentences.add(
        Message.of(
                Double.isNaN(prediction.memoryGib()) ? "kv.predicted.blocks" : "kv.predicted.holds")
            .with("engine", prediction.engine())
            .with("memory", Quantity.of(prediction.memoryGib(), Unit.GIB))
            .with("tokens", Quantity.of((double) capacity.tokens(), Unit.TOKENS)));
    if (capacity.fullLength() > 0) {
      sentences.add(
          Message.of(
                  capacity.concurrency() < 1
                      ? "kv.predicted.too_small"
                      : "kv.predicted.full_length")
              .with("fit", capacity.concurrency())
              .with("length", capacity.fullLength()));
    }
    Object length = prediction.server().values().get(Knob.REQUEST_TOKENS);
    if (length != null) {
      sentences.add(
          Message.of("kv.predicted.requests")
              .with("fit", capacity.requestsFit())
              .with("length", length));
    }
    return sentences;
  }

  private static void addResults(Rows.Builder<PredictedCapacity> rows) {
    rows.add(Column.metric(Metric.KV_CAPACITY_TOKENS), figure(Capacity::tokens))
        .add(Column.metric(Metric.KV_CACHE_GIB), PredictedCapacity::memoryGib)
        .add(
            Column.number("max_concurrency", "kv.max_concurrency", Unit.NONE),
            figure(Capacity::concurrency))
        .add(Column.integer("requests_fit", "kv.requests_fit"), figure(Capacity::requestsFit))
        .add(
            Column.number("bytes_per_token", "kv.bytes_per_token", Unit.BYTES),
            figure(Capacity::bytesPerToken))
        .add(Column.setting(Setting.BLOCK_SIZE), figure(Capacity::blockSize))
        .add(Column.integer("blocks", "kv.blocks").asDetail(), figure(Capacity::blocks))
        .add(
            Column.number("extra_gib", "kv.extra", Unit.GIB),
            figure(capacity -> capacity.extraBytes() / CapacityPredictor.GIB))
        .add(Column.setting(Setting.MAX_MODEL_LEN), figure(Capacity::fullLength))
        .add(
            Column.text("count_rule", "kv.count_rule"), each -> each.capacity().map(Capacity::rule))
        .add(Column.text("reason", "kv.reason").asDetail(), PredictedCapacity::reason)
        .add(Column.text("notes", "kv.notes").asDetail(), PredictedCapacity::notes)
        .add(Column.text("model_type", "kv.model_type").asDetail(), PredictedCapacity::model)
        .add(Column.setting(Setting.ENGINE), PredictedCapacity::engine);
  }

  private static Rows.Cell<PredictedCapacity> figure(ToDoubleFunction<Capacity> which) {
    return prediction -> prediction.figure(which);
  }

  private static void addInputs(Rows.Builder<PredictedCapacity> rows, Knob... except) {
    for (Knob knob : Knob.values()) {
      boolean given = rows.items().stream().anyMatch(each -> each.server().has(knob));
      if (given && !isResult(knob) && !List.of(except).contains(knob)) {
        rows.add(
            input(knob).asDetail(knob != Knob.REQUEST_TOKENS),
            each -> each.server().values().get(knob));
      }
    }
  }

  /** Whether the table has the value that was used in place of the one that was given. */
  private static boolean isResult(Knob knob) {
    return Set.of(
            Knob.ENGINE, Knob.KV_CACHE_GIB, Knob.BLOCK_SIZE, Knob.MAX_MODEL_LEN, Knob.COUNT_RULE)
        .contains(knob);
  }

  private static Column input(Knob knob) {
    return knob == Knob.REQUEST_TOKENS
        ? Column.integer(knob.code(), "kv.request_tokens")
        : Column.setting(knob.code());
  }

  private static Optional<Chart> chart(Knob knob, List<PredictedCapacity> predictions) {
    List<Chart.Dot> dots = new ArrayList<>();
    for (PredictedCapacity each : predictions) {
      double y =
          each.figure(knob == Knob.REQUEST_TOKENS ? Capacity::requestsFit : Capacity::tokens);
      if (each.server().values().get(knob) instanceof Number x && y > 0) {
        dots.add(Chart.Dot.at(x.doubleValue(), knob == Knob.TOKENS ? each.memoryGib() : y));
      }
    }
    if (dots.size() < 2) {
      return Optional.empty();
    }
    dots.sort(Comparator.comparingDouble(Chart.Dot::x));
    Chart.Axis y =
        knob == Knob.REQUEST_TOKENS
            ? new Chart.Axis(Message.of("kv.requests_fit"), Unit.COUNT)
            : Chart.Axis.of(
                Measure.of(knob == Knob.TOKENS ? Metric.KV_CACHE_GIB : Metric.KV_CAPACITY_TOKENS));
    Message x = input(knob).label();
    Chart.Scale scale = knob.kind() == Knob.Kind.COUNT ? Chart.Scale.LOG2 : Chart.Scale.LINEAR;
    Message title = Message.of("kv.chart.predicted").with("metric", y.label()).with("setting", x);
    return Optional.of(
        Sketch.of(title, new Chart.Axis(x, Unit.NONE, scale), y).line(y.label(), dots).chart());
  }
}
