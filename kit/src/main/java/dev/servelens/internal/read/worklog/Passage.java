package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Sense;
import java.util.ArrayList;
import java.util.List;

/**
 * The runs that one table, list or paragraph of a document tells of, which are judged together.
 *
 * @param runs their ids
 */
public record Passage(Origin origin, Form form, List<String> runs) implements Fact {
  private static final int MOST_REMARKS = 3;

  /** How a passage gives its figures, the most trusted first. */
  public enum Form {
    TABLE,
    TEXT,
    /** With a hedge, as in "about 50 tok/s", or in the course of an argument. */
    ROUGH,
    /** As an example, or as somebody else's. */
    ILLUSTRATION
  }

  public Passage {
    runs = List.copyOf(runs);
  }

  static List<Passage> of(List<Account> accounts) {
    List<Passage> passages = new ArrayList<>();
    boolean tabled = false;
    for (List<Account> group : Account.byPassage(accounts)) {
      Form form = formOf(group, tabled);
      tabled |= form == Form.TABLE && group.get(0).first().theme() != Theme.FINDINGS;
      passages.add(
          new Passage(
              group.get(0).run().origin(),
              form,
              group.stream().map(one -> one.run().id()).toList()));
    }
    return passages;
  }

  /** A table of findings is text in a grid where it has sentences, or sums up the tables above. */
  private static Form formOf(List<Account> group, boolean tabled) {
    Account opening = group.get(0);
    if (opening.first().section().isIllustration()) {
      return Form.ILLUSTRATION;
    }
    if (group.stream().filter(one -> one.first().parsed().has(Sense.ABOUT)).count() * 2
            > group.size()
        || (opening.first().form() == Statement.Form.SENTENCE
            && opening.first().theme() == Theme.FINDINGS)) {
      return Form.ROUGH;
    }
    // A few figures within the sentences of a table's cells are remarks.
    if (opening.isRow()
        && group.size() <= MOST_REMARKS
        && group.stream()
            .allMatch(
                one -> one.run().kind() == BenchRun.Kind.PROSE && one.run().figures().size() < 2)) {
      return Form.ROUGH;
    }
    boolean findings =
        opening.first().theme() == Theme.FINDINGS
            && (tabled || opening.run().kind() == BenchRun.Kind.PROSE);
    return opening.isRow() && !findings ? Form.TABLE : Form.TEXT;
  }
}
