package dev.servelens.internal.read.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords the heads of a worklog's table where the rest of it shows that they mislead. */
final class Misnomers {
  private static final Pattern TIME_IN_A_SPEED =
      Pattern.compile("(?i) time(?= ?\\((?:tok(?:ens?)?|t)(?:/| per )s(?:ec(?:ond)?)?\\))");
  private static final Pattern STD = Pattern.compile("(?i)(?<=\\()std(?=\\))");
  private static final Pattern LATENCY =
      Pattern.compile("(?i)(?:total )?latency(?= ?\\(s(?:ec)?\\)$|$)");
  private static final Pattern ACCURACY = Pattern.compile("(?i)(?:gsm8k )?accuracy\\b.*");
  private static final Pattern OF_A_TEST =
      Pattern.compile("(?i)invalid.*|.*gsm8k.*|output throughput.*");

  private Misnomers() {}

  static GridTable mended(GridTable table, Names names) {
    List<String> lowest =
        table.heads().stream()
            .filter(path -> !path.isEmpty())
            .map(path -> path.get(path.size() - 1).words())
            .toList();
    boolean test =
        lowest.stream().anyMatch(ACCURACY.asMatchPredicate())
            && lowest.stream().anyMatch(OF_A_TEST.asMatchPredicate());
    List<List<GridCell>> heads = new ArrayList<>();
    for (List<GridCell> path : table.heads()) {
      List<GridCell> cells = table.column(heads.size());
      heads.add(
          path.stream()
              .map(head -> names.isStated(head.words()) ? head : mended(head, cells, test))
              .toList());
    }
    return table.with(heads, table.rows());
  }

  private static GridCell mended(GridCell head, List<GridCell> cells, boolean test) {
    String words = TIME_IN_A_SPEED.matcher(head.words()).replaceFirst("");
    // A deviation has no spread of its own.
    if (cells.stream().anyMatch(cell -> cell.text().contains("±"))) {
      words = STD.matcher(words).replaceFirst("standard");
    }
    // An accuracy test's "Latency" is the time of all its questions.
    Matcher latency = LATENCY.matcher(words);
    if (test
        && latency.lookingAt()
        && cells.stream().noneMatch(cell -> cell.text().contains("ms"))) {
      words = "Duration (s)";
    }
    return words.equals(head.words()) ? head : head.holding(words);
  }
}
