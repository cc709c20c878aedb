package dev.servelens.internal.report;

import dev.servelens.internal.decision.DecisionPage;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Lanes;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Cuts a report to what a reviewer reads, and moves the rest to its appendix. */
final class Abridged {
  /** The words of the body, those in tables too. */
  static final int MOST_WORDS = 1400;

  private static final String ANSWERS = "answers";

  /** A longer table shows its first rows. */
  private static final int MOST_ROWS = 12;

  /** The sections that a decision may rest on, the most needed first. */
  private static final List<String> NEEDED =
      List.of(
          ANSWERS,
          "targets",
          "plan",
          "limits",
          "failures",
          "findings",
          "throughput",
          "comparison",
          "timeline",
          "concurrency",
          "scores",
          "kv",
          "model",
          "advice",
          "energy",
          "servers",
          "written",
          "dropped");

  /** The words that fit the decision page. */
  private static final int PAGE_WORDS = 500;

  private Abridged() {}

  /** The sections that a study has data for, and that its decision does not rest on. */
  static Set<String> idle(Dataset data, List<Doubt> findings) {
    StudyDesign design = StudyDesign.of(data);
    boolean written = data.runs().stream().allMatch(BenchRun::isWritten);
    Map<String, Boolean> needed =
        Map.of(
            "findings", findings.stream().anyMatch(each -> each.severity() != Doubt.Severity.INFO),
            "throughput", design.compared() > 2,
            "comparison",
                Lanes.of(data).all().stream().anyMatch(lane -> lane.baseline().isPresent()),
            "concurrency", !design.ladders().isEmpty(),
            "timeline",
                written
                    || data.facts(TimelineEntry.class).stream()
                        .anyMatch(entry -> entry.date() != null),
            "model", design.isSearch(),
            "advice", design.isTuning(),
            "servers", data.runs().isEmpty(),
            "written", data.runs().isEmpty());
    return needed.keySet().stream()
        .filter(id -> !needed.getOrDefault(id, true))
        .collect(Collectors.toSet());
  }

  /**
   * Moves the chart, and the findings that the decision page has no room for, to a first section.
   */
  static Document paged(Document whole, ToIntFunction<Block> length) {
    Predicate<Block> yields =
        block -> block instanceof Block.Picture || DecisionPage.isFindings(block);
    int room = PAGE_WORDS - whole.lead().stream().filter(yields.negate()).mapToInt(length).sum();
    List<Block> page = new ArrayList<>();
    List<Block> moved = new ArrayList<>();
    for (Block block : whole.lead()) {
      if (block instanceof Block.Labelled findings && yields.test(block)) {
        List<Message> items = findings.items();
        int fitting = 1;
        while (fitting < items.size()
            && length.applyAsInt(new Block.Bullets(items.subList(0, fitting + 1))) <= room) {
          fitting++;
        }
        page.add(new Block.Labelled(findings.label(), items.subList(0, fitting)));
        if (fitting < items.size()) {
          moved.add(new Block.Bullets(items.subList(fitting, items.size())));
        }
      } else {
        (yields.test(block) ? moved : page).add(block);
      }
    }
    List<Section> sections = new ArrayList<>(whole.sections());
    if (!moved.isEmpty()) {
      sections.add(0, new Section(ANSWERS, Message.of("report.answers"), moved));
    }
    return new Document(whole.title(), page, sections, whole.tables());
  }

  /**
   * Keeps the needed sections for as long as they fit. What was folded in them goes to the
   * appendix, as does a section that is cut or left out.
   *
   * @param idle the sections that this study does not need
   * @param length a block's words
   */
  static Document of(Document whole, Set<String> idle, ToIntFunction<Block> length) {
    Map<String, Section> kept = new HashMap<>();
    int room = MOST_WORDS;
    for (String id : NEEDED) {
      for (Section section : whole.sections()) {
        if (section.id().equals(id) && !idle.contains(id)) {
          Section brief = brief(section);
          int words = brief.blocks().stream().mapToInt(length).sum();
          if (!brief.blocks().isEmpty() && words <= room) {
            kept.put(id, brief);
            room -= words;
          }
        }
      }
    }
    List<Section> body = new ArrayList<>();
    List<Section> appendix = new ArrayList<>();
    for (Section section : whole.sections()) {
      Section brief = kept.get(section.id());
      if (brief == null) {
        appendix.add(section);
        continue;
      }
      body.add(brief);
      List<Block> rest =
          section.blocks().stream().filter(block -> !brief.blocks().contains(block)).toList();
      if (!rest.isEmpty()) {
        appendix.add(
            new Section(
                section.id() + "-more",
                Message.of("report.appendix.more").with("title", section.title()),
                rest));
      }
    }
    return new Document(whole.title(), whole.lead(), body, whole.tables(), appendix);
  }

  /** Without folds, long tables, second charts and small print. */
  private static Section brief(Section section) {
    List<Block> blocks = new ArrayList<>();
    for (Block block : section.blocks()) {
      boolean drawn = block instanceof Block.Picture && !Block.charts(blocks).isEmpty();
      if (block instanceof Block.Tabular table && table.rows().size() > MOST_ROWS) {
        blocks.add(new Block.Tabular(table.rows().head(MOST_ROWS)));
        blocks.add(
            new Block.Note(
                Message.of("report.appendix.rows")
                    .with("shown", MOST_ROWS)
                    .with("total", table.rows().size())));
      } else if (!drawn && !(block instanceof Block.Details) && !(block instanceof Block.Note)) {
        blocks.add(block);
      }
    }
    while (!blocks.isEmpty() && blocks.get(blocks.size() - 1) instanceof Block.Heading) {
      blocks.remove(blocks.size() - 1);
    }
    return new Section(section.id(), section.title(), blocks);
  }
}
