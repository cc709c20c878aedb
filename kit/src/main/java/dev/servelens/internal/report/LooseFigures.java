package dev.servelens.internal.report;

import dev.servelens.internal.record.WrittenLimit;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.doc.Sourced;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The targets that worklogs state and, in a study without runs, its other figures. */
final class LooseFigures {
  private static final int MOST_TOLD = 4;

  private LooseFigures() {}

  /** It has headlines only where no run speaks for the study. */
  static Part of(Dataset data) {
    List<Measurement> targets = withRole(data, Role.TARGET);
    List<Measurement> results = data.runs().isEmpty() ? withRole(data, Role.RESULT) : List.of();
    List<Message> headlines = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    if (!results.isEmpty()) {
      headlines.add(sentence("report.loose.results", results));
      blocks.add(Block.foldedIfLong(table("loose_figures", "report.loose.results.title", results)));
    }
    if (!targets.isEmpty()) {
      if (data.facts(WrittenLimit.class).isEmpty()) {
        headlines.add(sentence("report.loose.targets", targets));
      }
      blocks.add(
          0, Block.foldedIfLong(table("written_targets", "report.loose.targets.title", targets)));
    }
    return blocks.isEmpty()
        ? Part.EMPTY
        : new Part(
            data.runs().isEmpty() ? headlines : List.of(),
            List.of(new Section("written", Message.of("report.loose"), blocks)),
            List.of());
  }

  /** A figure that is written several times stands once. */
  private static List<Measurement> withRole(Dataset data, Role role) {
    Set<List<Object>> told = new HashSet<>();
    return data.facts(Measurement.class).stream()
        .filter(each -> each.role() == role && each.run() == null)
        .filter(
            each ->
                told.add(
                    List.of(each.origin().file(), each.figure().measure(), each.figure().value())))
        .toList();
  }

  private static Message sentence(String key, List<Measurement> figures) {
    Stream<Figure> told = figures.stream().limit(MOST_TOLD).map(Measurement::figure);
    return Message.of(key)
        .with("count", figures.size())
        .with("figures", told.map(figure -> named(figure.measure(), figure.quantity())).toList());
  }

  /** A figure behind the name of what it measures. */
  static Message named(Object measure, Quantity value) {
    return Message.of("load.figure").with("measure", measure).with("value", value);
  }

  private static Rows table(String name, String title, List<Measurement> figures) {
    return Rows.of(name, Message.of(title), figures)
        .add(Column.text("metric", "compare.metric"), each -> each.figure().measure().label())
        .add(
            Column.text("value", "report.loose.value"),
            each ->
                new Sourced(
                    Message.of("report.loose.quantity").with("value", each.figure().quantity()),
                    List.of(each.origin())))
        .add(
            Column.text("settings", "timeline.settings"),
            each -> Optional.of(each.settings()).filter(settings -> !settings.isEmpty()))
        .addOrigin(Measurement::origin)
        .build();
  }
}
