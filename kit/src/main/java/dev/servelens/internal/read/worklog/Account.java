package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.BenchRun;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A run as a document tells of it.
 *
 * @param first the statement that opens it
 * @param name what the text calls it
 */
record Account(BenchRun run, Statement first, String name) {
  boolean isRow() {
    return first.form() == Statement.Form.ROW;
  }

  /** The accounts of each table, list or paragraph, in the order of the text. */
  static List<List<Account>> byPassage(List<Account> accounts) {
    return List.copyOf(
        accounts.stream()
            .collect(
                Collectors.groupingBy(one -> one.first.group(), TreeMap::new, Collectors.toList()))
            .values());
  }
}
