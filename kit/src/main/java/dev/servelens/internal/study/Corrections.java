package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Applies the study file's {@code factors} and {@code names}, once all guessing is done. */
final class Corrections {
  private final Statements statements;

  /** The rules that have met a record, each with whether one had its setting. */
  private final Map<Map.Entry<String, Stated>, Boolean> used = new LinkedHashMap<>();

  private Corrections(Statements statements) {
    this.statements = statements;
  }

  /** The records, in a modifiable list, with each setting under the name that the user gives it. */
  static List<Fact> ofFactors(List<Fact> facts, Statements statements) {
    Corrections user = new Corrections(statements);
    List<Fact> corrected =
        Facts.changing(
            BenchRun.class, facts, run -> run.withSettings(user.corrected(run.settings(), run)));
    corrected =
        Facts.changing(
            Start.class,
            corrected,
            start -> start.withSettings(user.corrected(start.settings(), start)));
    corrected =
        Facts.changing(
            Measurement.class,
            corrected,
            figure -> figure.withSettings(user.corrected(figure.settings(), figure)));
    corrected.addAll(user.idleRules());
    return corrected;
  }

  private List<Doubt> idleRules() {
    return used.keySet().stream()
        .filter(rule -> !used.getOrDefault(rule, false))
        .map(
            rule ->
                Doubt.of(
                        "idle_rule",
                        Doubt.Severity.WARNING,
                        Message.of("study.idle_factor").with("name", rule.getKey()))
                    .advising(Message.of("study.idle_name.advice"))
                    .at(rule.getValue().origin()))
        .toList();
  }

  /** What the user states under {@code settings} or with {@code --set} stays as it is. */
  private Settings corrected(Settings settings, Fact owner) {
    Map<String, Stated> factors = statements.studyFileOf(owner).factors();
    if (factors.isEmpty()) {
      return settings;
    }
    factors
        .entrySet()
        .forEach(rule -> used.merge(rule, settings.has(rule.getKey()), Boolean::logicalOr));
    Settings stated = statements.stated(owner);
    Settings guessed = settings.only(name -> factors.containsKey(name) && !stated.has(name));
    Settings.Builder result = settings.only(name -> !guessed.has(name)).toBuilder();
    factors.forEach(
        (name, meant) ->
            guessed
                .entry(name)
                .filter(
                    entry -> !meant.text().equals(StudyFile.NO_FACTOR) && !stated.has(meant.text()))
                .ifPresent(
                    entry ->
                        result.put(
                            meant.text(),
                            UserValues.required(
                                meant.text(),
                                new Stated(Values.text(entry.value()), meant.origin())),
                            entry.basis(),
                            entry.origin())));
    return result.build();
  }

  /** The configurations' names with the user's in their place. No two may end alike. */
  static <K> Map<K, String> named(Map<K, String> guessed, Wishes wishes) {
    Map<K, String> names = new HashMap<>(guessed);
    names.replaceAll((key, name) -> wishes.names().getOrDefault(name, Stated.typed(name)).text());
    for (Stated wish : wishes.names().values()) {
      if (Collections.frequency(names.values(), wish.text()) > 1) {
        throw new InputException(
            wish.origin(), Message.of("study.name_taken").with("name", wish.text()));
      }
    }
    return names;
  }
}
