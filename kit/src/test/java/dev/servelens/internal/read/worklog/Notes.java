package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.testing.Reads;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads a few lines as a worklog, and shows what was found in a form that a test can spell. */
final class Notes {
  private Notes() {}

  /** Each figure as "metric[.stat]=value[/role]", in the order written. */
  static String figures(String text) {
    return read(text).stream().map(Notes::shown).collect(Collectors.joining(" "));
  }

  /** The numeric settings of the last result, by name. */
  static String settings(String text) {
    List<Measurement> results =
        read(text).stream().filter(one -> one.role() == Role.RESULT).toList();
    return new TreeMap<>(results.get(results.size() - 1).settings().values())
        .entrySet().stream()
            .filter(setting -> setting.getValue() instanceof Number)
            .map(setting -> setting.getKey() + "=" + Values.text(setting.getValue()))
            .collect(Collectors.joining(" "));
  }

  /** A backslash and an n stand for a line break. */
  static List<Measurement> read(String text) {
    return Reads.of("notes.md", "# Notes on a test\n\n" + text.replace("\\n", "\n") + "\n")
        .all(Measurement.class);
  }

  static String shown(Measurement each) {
    Figure figure = each.figure();
    return figure.metric().name()
        + (figure.stat().equals(Stat.VALUE) ? "" : "." + figure.stat().name())
        + "="
        + Values.text(Math.round(figure.value() * 1e4) / 1e4)
        + (each.role() == Role.RESULT ? "" : "/" + each.role().code());
  }
}
