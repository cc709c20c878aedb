package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Explains the ideas behind every workbook, and the metrics and settings that this one has. */
final class Glossary {
  private static final List<String> IDEAS =
      List.of("run", "repeat", "config", "start", "percentile", "change", "interval", "mark", "kv");

  private record Term(Message label, String column, Message meaning) {}

  private Glossary() {}

  static Rows of(List<Rows> tables) {
    Set<Term> terms = new LinkedHashSet<>();
    for (String idea : IDEAS) {
      terms.add(
          new Term(Message.of("glossary.term." + idea), "", Message.of("glossary.idea." + idea)));
    }
    Set<Metric> metrics = new TreeSet<>();
    Set<String> settings = new TreeSet<>(Setting.ORDER);
    for (Rows rows : tables) {
      for (Column column : rows.columns()) {
        Measure.parse(column.name()).ifPresent(measure -> metrics.add(measure.metric()));
        if (column.type() == Column.Type.SETTING) {
          settings.add(column.name());
        }
      }
    }
    metrics.forEach(metric -> terms.add(term(metric.label(), metric.name())));
    settings.forEach(setting -> terms.add(term(Setting.label(setting), setting)));
    List<Term> explained =
        terms.stream().filter(term -> Words.ENGLISH.knows(term.meaning().key())).toList();
    return Rows.of("glossary", Message.of("book.glossary"), explained)
        .add(Column.text("term", "book.term"), Term::label)
        .add(Column.text("meaning", "book.meaning"), Term::meaning)
        .add(Column.text("column", "book.column"), Term::column)
        .build();
  }

  private static Term term(Message label, String name) {
    return new Term(label, name, Message.of("glossary." + name));
  }
}
