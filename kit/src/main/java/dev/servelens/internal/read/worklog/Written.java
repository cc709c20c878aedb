package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A figure with its statement and all the settings that the text ties to it. */
record Written(Claim claim, Statement statement, Settings settings) {
  private static final Set<Metric> OF_SERVER =
      Set.of(Metric.KV_CAPACITY_TOKENS, Metric.KV_CACHE_GIB, Metric.WEIGHTS_GIB);

  static List<Written> all(WorklogText page, List<Statement> statements) {
    List<Written> all = new ArrayList<>();
    for (Statement statement : statements) {
      Rivals rivals = new Rivals(page, statement);
      for (Claim claim : statement.parsed().claims()) {
        if (!isSpecification(statement, claim)) {
          all.add(new Written(claim, statement, rivals.settingsOf(claim)));
        }
      }
    }
    return all;
  }

  /** Under "Setup", a duration, a wattage or a count of tokens was chosen, not measured. */
  private static boolean isSpecification(Statement statement, Claim claim) {
    Metric metric = claim.figure().metric();
    boolean chosen =
        metric.equals(Metric.DURATION_S)
            || metric.equals(Metric.GPU_POWER_W)
            || metric.equals(Metric.INPUT_TOKENS)
            || metric.equals(Metric.OUTPUT_TOKENS);
    return chosen && statement.theme() == Theme.SETUP && statement.form() != Statement.Form.ROW;
  }

  Figure figure() {
    return claim.figure();
  }

  /** Whether it describes a server's start rather than a load. */
  boolean isOfServer() {
    return OF_SERVER.contains(figure().metric());
  }
}
