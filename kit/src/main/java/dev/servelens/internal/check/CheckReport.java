package dev.servelens.internal.check;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The report's sections on targets, on the trade between speed and throughput, and on scores. */
public final class CheckReport {
  private CheckReport() {}

  /** Without targets there is no GO or NO-GO, and only the Pareto front and the scores remain. */
  public static Part of(Dataset data) {
    Scorecard scorecard = Scorecard.of(data, List.of(), false);
    List<Message> headlines = new ArrayList<>();
    List<Section> sections = new ArrayList<>();
    if (!scorecard.targets().isEmpty()) {
      headlines.add(CheckDocument.decision(scorecard));
      CheckDocument.best(scorecard).stream().limit(1).forEach(headlines::add);
      sections.add(section(scorecard, data));
    }
    List<Pareto> fronts = Pareto.all(data);
    sections.addAll(CheckDocument.tradeOff(fronts));
    sections.addAll(CheckDocument.scoreSection(data, scorecard));
    return new Part(
        headlines,
        sections,
        CheckDocument.tables(data, scorecard, fronts).stream()
            .filter(rows -> !rows.isEmpty())
            .toList());
  }

  /** The section on targets alone; empty without any. */
  public static Optional<Section> targets(Dataset data) {
    return Optional.of(Scorecard.of(data, List.of(), false))
        .filter(scorecard -> !scorecard.targets().isEmpty())
        .map(scorecard -> section(scorecard, data));
  }

  private static Section section(Scorecard scorecard, Dataset data) {
    List<Block> blocks = new ArrayList<>(CheckDocument.answer(scorecard, data));
    blocks.addAll(CheckDocument.evidence(scorecard));
    return new Section("targets", Message.of("check.section.targets"), blocks);
  }
}
