package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Summarised;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Selection;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The findings that say where reshaping did not do all that was asked, or did something risky. */
public final class Remarks {
  static final String IDLE = Doubt.IDLE_REQUEST;
  static final String NOT_DERIVED = "not_derived";
  static final String POOLED = "pooled_points";
  static final String INHERITED = "summarised_runs";

  private static final Set<String> CODES =
      Set.of(IDLE, NOT_DERIVED, POOLED, INHERITED, Selection.DROPPED);

  private Remarks() {}

  static Doubt of(String code, Message message) {
    return Doubt.of(code, Doubt.Severity.WARNING, message);
  }

  static boolean isRemark(Doubt finding) {
    return CODES.contains(finding.code());
  }

  /** A sentence for each. */
  public static List<Message> in(Dataset data) {
    return data.facts(Doubt.class).stream()
        .filter(Remarks::isRemark)
        .map(Doubt::message)
        .distinct()
        .toList();
  }

  /**
   * As {@link #in}, and a sentence on the findings that could overturn what these runs seem to
   * show.
   */
  public static List<Message> withCautions(Dataset data) {
    return Stream.concat(in(data).stream(), caution(data).stream()).toList();
  }

  /** A summary has that of its runs among its remarks. */
  static Optional<Message> caution(Dataset data) {
    List<String> codes =
        data.facts(Summarised.class).isEmpty()
            ? Findings.of(data).stream()
                .filter(each -> Findings.isGrave(each) && !each.runs().isEmpty())
                .map(Doubt::code)
                .distinct()
                .toList()
            : List.of();
    return codes.isEmpty()
        ? Optional.empty()
        : Optional.of(Message.of("shape.cautions").with("codes", codes));
  }

  /** Those that one step brought, and that say it did less than was asked. */
  public static List<Message> shortfalls(Dataset before, Dataset after) {
    List<Message> told = in(before);
    return Edits.newRemarks(before, after).stream()
        .filter(each -> each.code().equals(IDLE) || each.code().equals(NOT_DERIVED))
        .map(Doubt::message)
        .filter(each -> !told.contains(each))
        .toList();
  }

  /** Refuses a study with no run, and says how it may have come to that. */
  public static void requireRuns(Dataset data) {
    if (data.runs().isEmpty()) {
      int all = data.whole().runs().size();
      Message none =
          all == 0
              ? Message.of("shape.no_runs")
              : Message.of("report.scope.unselected").with("count", all);
      throw new InputException(
          Message.sentences(Stream.concat(Stream.of(none), in(data).stream()).toList()));
    }
  }

  /** The study, unless a selection has left it nothing to fit; a log alone may be fitted. */
  public static Dataset unlessEmptied(Dataset data) {
    if (!data.whole().runs().isEmpty() && data.starts().isEmpty()) {
      requireRuns(data);
    }
    return data;
  }

  /** The selection with these remarks, which its whole study does not get. */
  static Dataset noting(Dataset data, String code, List<Message> remarks) {
    return remarks.isEmpty()
        ? data
        : data.subset(
            Stream.<Fact>concat(data.facts().stream(), remarks.stream().map(each -> of(code, each)))
                .toList());
  }
}
