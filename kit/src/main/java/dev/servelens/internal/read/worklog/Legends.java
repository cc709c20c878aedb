package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Applies tables that define variants or workloads by name, wherever in the file they stand, to the
 * rows and sections that bear those names.
 */
final class Legends {
  private static final Pattern IDENTIFIER = Pattern.compile("[a-z][a-z0-9]*+_[a-z0-9_]++");

  private Legends() {}

  static List<Statement> apply(List<Statement> statements) {
    Map<String, Settings> defined = new HashMap<>();
    for (Statement statement : statements) {
      Parsed row = statement.parsed();
      if (statement.form() == Statement.Form.ROW
          && !row.hasResults()
          && !statement.isUnreal()
          && !statement.tellsOfFailure()
          && !row.settings().isEmpty()) {
        String name =
            row.name().isEmpty() ? row.settings().text(Setting.WORKLOAD).orElse("") : row.name();
        defined.putIfAbsent(
            key(name),
            row.name().isEmpty()
                ? row.settings()
                : row.settings().only(setting -> !setting.equals(Setting.WORKLOAD)));
      }
    }
    defined.remove("");
    return statements.stream()
        .map(
            statement -> statement.parsed().hasResults() ? resolved(statement, defined) : statement)
        .toList();
  }

  private static Statement resolved(Statement statement, Map<String, Settings> defined) {
    Settings.Builder scope = statement.scope().toBuilder();
    WorklogSection section = statement.section();
    Settings ofSection = defined.get(key(section.title));
    if (ofSection != null) {
      scope.putAll(ofSection);
    } else if (statement.form() == Statement.Form.ROW
        && !statement.name().isEmpty()
        && IDENTIFIER.matcher(section.title).matches()) {
      // Variants in rows, under a heading such as "chat_short": that is what they all ran.
      scope.putIfAbsent(Setting.WORKLOAD, section.title, Basis.PROSE, section.origin);
    }
    String workload = statement.parsed().settings().text(Setting.WORKLOAD).orElse("");
    scope.putAll(defined.getOrDefault(key(workload), Settings.EMPTY));
    return statement.within(
        scope.putAll(defined.getOrDefault(key(statement.name()), Settings.EMPTY)).build());
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
