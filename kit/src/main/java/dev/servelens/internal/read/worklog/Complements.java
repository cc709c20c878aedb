package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Joins the tables that give other metrics of the same runs, as a table of latencies does under one
 * of speeds. Their rows have the same names and settings, and no metric has two values.
 */
final class Complements {
  private static final int TABLES_BACK = 12;

  private final Map<String, Account> accounts = new LinkedHashMap<>();
  private final Map<String, String> joinedTo = new HashMap<>();

  /** The ids of a table's runs, by what tells its rows apart. */
  private record Table(WorklogSection section, Map<List<Object>, String> rows) {}

  Complements(List<Account> all) {
    all.forEach(one -> accounts.put(one.run().id(), one));
    Deque<Table> earlier = new ArrayDeque<>();
    for (List<Account> passage : Account.byPassage(all)) {
      Map<List<Object>, String> rows = new LinkedHashMap<>();
      passage.forEach(one -> rows.put(keyOf(one), one.run().id()));
      if (passage.get(0).isRow() && rows.size() == passage.size()) {
        Table table = new Table(passage.get(0).first().section(), rows);
        earlier.stream()
            .limit(TABLES_BACK)
            .filter(
                other ->
                    (closeness(other, table) > 0 || isOtherHalf(table, other))
                        && completes(table, other))
            .max(Comparator.comparingInt(other -> closeness(other, table)))
            .ifPresentOrElse(other -> join(table, other), () -> earlier.addFirst(table));
      }
    }
  }

  List<Account> accounts() {
    return List.copyOf(accounts.values());
  }

  /** The id of the run that has taken this one's figures, else its own. */
  String idOf(String id) {
    return joinedTo.getOrDefault(id, id);
  }

  private static List<Object> keyOf(Account one) {
    return List.of(
        one.name().toLowerCase(Locale.ROOT),
        one.run().settings().only(name -> Setting.partOf(name) != Setting.Part.TRIVIA).values());
  }

  /** Under another heading stand other runs, unless headings part the metrics. */
  private static int closeness(Table earlier, Table later) {
    WorklogSection a = earlier.section;
    WorklogSection b = later.section;
    if (a == b) {
      return 2;
    }
    WorklogSection above = b.parent;
    boolean siblings = a.parent == above || a == above;
    boolean cousins = a.title.equals(b.title) && above != null && above.frame.namesMetric();
    return (siblings && b.frame.namesMetric()) || cousins ? 1 : 0;
  }

  /** Headings that part variants have the same metrics under them. */
  private boolean isOtherHalf(Table later, Table earlier) {
    return later.section.parent == earlier.section.parent
        && later.rows.size() > 2
        && later.rows.keySet().equals(earlier.rows.keySet())
        && Collections.disjoint(metricsOf(later), metricsOf(earlier));
  }

  private Set<Metric> metricsOf(Table table) {
    return table.rows.values().stream()
        .flatMap(id -> accountOf(id).run().figures().stream())
        .filter(Likeness::isHeadline)
        .map(figure -> Likeness.family(figure.metric()))
        .collect(Collectors.toSet());
  }

  private boolean completes(Table later, Table earlier) {
    int shared = 0;
    for (Map.Entry<List<Object>, String> row : later.rows.entrySet()) {
      String twin = earlier.rows.get(row.getKey());
      if (twin != null) {
        shared++;
        BenchRun held = accountOf(twin).run();
        if (accountOf(row.getValue()).run().figures().stream()
            .filter(Likeness::isHeadline)
            .anyMatch(
                figure ->
                    held.figure(figure.measure())
                        .filter(other -> !other.agreesWith(figure))
                        .isPresent())) {
          return false;
        }
      }
    }
    return shared * 2 > Math.min(later.rows.size(), earlier.rows.size());
  }

  private void join(Table later, Table earlier) {
    later.rows.forEach(
        (key, id) -> {
          String twin = earlier.rows.putIfAbsent(key, id);
          if (twin != null) {
            Account held = accountOf(twin);
            BenchRun run = held.run().withFiguresOf(accountOf(id).run());
            accounts.put(twin, new Account(run, held.first(), held.name()));
            accounts.remove(id);
            joinedTo.put(id, twin);
          }
        });
  }

  private Account accountOf(String id) {
    return Objects.requireNonNull(accounts.get(id));
  }
}
