package dev.servelens.internal.read;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A user's rule for server logs. In each start the last line that fits gives the value of the
 * pattern's first group; a pattern with no group counts the lines.
 *
 * @param name a setting, or else a metric
 */
public record OwnRule(String name, Pattern pattern) {
  /** The facts of a file, with what the rules read in each of its starts. */
  static List<Fact> applied(List<OwnRule> rules, Source source, List<Fact> facts)
      throws IOException {
    if (rules.isEmpty()) {
      return facts;
    }
    NavigableMap<Integer, Integer> starts = new TreeMap<>();
    for (int i = 0; i < facts.size(); i++) {
      if (facts.get(i) instanceof Start start && !start.written()) {
        starts.put(starts.isEmpty() ? 0 : start.origin().line(), i);
      }
    }
    if (starts.isEmpty()) {
      return facts;
    }
    List<Fact> changed = new ArrayList<>(facts);
    for (OwnRule rule : rules) {
      Map<Integer, Integer> counts = new HashMap<>();
      source.forEachLine(
          line -> {
            Matcher found = rule.pattern.matcher(line.text());
            if (found.find()) {
              int at = starts.floorEntry(line.number()).getValue();
              Object value =
                  found.groupCount() == 0
                      ? counts.merge(at, 1, Integer::sum)
                      : Objects.requireNonNullElse(found.group(1), "");
              rule.apply(changed, at, value, source.origin(line.number()));
            }
          });
      if (rule.pattern.matcher("").groupCount() == 0) {
        starts.values().stream()
            .filter(at -> !counts.containsKey(at))
            .forEach(at -> rule.apply(changed, at, 0, changed.get(at).origin()));
      }
    }
    return changed;
  }

  private void apply(List<Fact> facts, int at, Object value, Origin origin) {
    Start start = (Start) facts.get(at);
    String text = Values.text(value);
    Object number = Values.normalise(Notation.POINT.plain(text).orElse(text));
    if (Setting.isValid(name)) {
      facts.set(
          at,
          start.withSettings(
              start.settings().toBuilder()
                  .put(
                      name,
                      number instanceof Number && !Setting.isTextual(name) ? number : text,
                      Basis.LOG,
                      origin)
                  .build()));
    } else if (number instanceof Number amount && Double.isFinite(amount.doubleValue())) {
      Metric metric = Metric.named(name);
      Stream<Figure> others =
          start.figures().stream().filter(figure -> !figure.metric().equals(metric));
      facts.set(
          at,
          start.withFigures(
              Stream.concat(
                      others,
                      Stream.of(Figure.of(metric, Stat.VALUE, amount.doubleValue(), origin)))
                  .toList()));
    } else {
      facts.add(
          Doubt.of(
                  Doubt.IDLE_REQUEST,
                  Doubt.Severity.WARNING,
                  Message.of("shape.rule.text")
                      .with("name", name)
                      .with("value", Secrets.mask(text)))
              .at(origin));
    }
  }
}
