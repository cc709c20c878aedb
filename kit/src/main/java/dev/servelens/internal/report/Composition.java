package dev.servelens.internal.report;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.DroppedRuns;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a user puts into a report, in the order given.
 *
 * @param lead the blocks before the first heading
 * @param tables the full tables, each under a name of its own
 * @param studies those that it speaks of
 */
public record Composition(
    List<Message> headlines,
    List<Block> lead,
    List<Section> sections,
    List<Rows> tables,
    List<Dataset> studies) {
  public static final Composition EMPTY =
      new Composition(List.of(), List.of(), List.of(), List.of(), List.of());

  private static final String OPENING = "opening";

  /** The first screen, and the sections of a study's own report. */
  private static final List<String> STANDARD =
      List.of(
          OPENING,
          "concurrency",
          "throughput",
          "targets",
          "limits",
          "scores",
          "pareto",
          "kv",
          "model",
          "advice",
          "plan",
          "comparison",
          "findings",
          "failures",
          "energy",
          "timeline",
          "written",
          "servers",
          "method",
          "sources");

  private static <T> List<T> both(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  public Composition headline(Message text) {
    return new Composition(both(headlines, List.of(text)), lead, sections, tables, studies);
  }

  public Composition heading(Message title) {
    return new Composition(
        headlines,
        lead,
        both(sections, List.of(new Section("own-" + (sections.size() + 1), title, List.of()))),
        tables,
        studies);
  }

  /** With these blocks after the last. */
  public Composition blocks(List<Block> more) {
    if (sections.isEmpty()) {
      return new Composition(headlines, both(lead, more), sections, tables, studies);
    }
    Section last = sections.get(sections.size() - 1);
    return new Composition(
        headlines,
        lead,
        both(
            sections.subList(0, sections.size() - 1),
            List.of(new Section(last.id(), last.title(), both(last.blocks(), more)))),
        tables,
        studies);
  }

  /** With a result. A table or a chart bears its own title, and anything else gets a heading. */
  public Composition add(Document document, List<Dataset> about) {
    boolean titled =
        document.lead().stream()
            .limit(1)
            .anyMatch(block -> block instanceof Block.Picture || block instanceof Block.Tabular);
    List<Block> blocks =
        new ArrayList<>(titled ? List.of() : List.of(new Block.Heading(document.title())));
    blocks.addAll(document.lead());
    for (Section section : document.sections()) {
      blocks.add(new Block.Heading(section.title()));
      blocks.addAll(section.blocks());
    }
    return blocks(blocks)
        .with(document.tables().stream().filter(rows -> !rows.isEmpty()).toList(), about);
  }

  /** With some sections of a study's own report. One that the study has no data for says so. */
  public Composition standard(Dataset data, List<String> ids) {
    for (String id : ids) {
      if (!STANDARD.contains(id)) {
        throw new InputException(
            Message.of("report.no_section")
                .with("name", id)
                .with("nearest", Spelling.nearest(id, STANDARD))
                .with("names", STANDARD));
      }
    }
    Document whole = ReportDocument.of(data, Findings.of(data), ids.contains(OPENING));
    Composition all = this;
    for (String id : ids) {
      Section section =
          id.equals(OPENING)
              ? new Section(id, whole.title(), whole.lead())
              : whole.sections().stream()
                  .filter(each -> each.id().equals(id))
                  .findFirst()
                  .orElse(
                      new Section(
                          id,
                          Message.verbatim(id),
                          List.of(new Block.Note(Message.of("report.empty_section")))));
      List<Rows> shown =
          new Document(section.title(), section.blocks(), List.of(), List.of())
              .everyTable().stream()
                  .map(rows -> whole.table(rows.name()).orElse(rows))
                  .distinct()
                  .toList();
      all = all.heading(section.title()).blocks(section.blocks()).with(shown, List.of(data));
    }
    return all;
  }

  private Composition with(List<Rows> more, List<Dataset> about) {
    return new Composition(
        headlines,
        lead,
        sections,
        distinctly(tables, more),
        both(studies, about).stream().distinct().toList());
  }

  private static List<Rows> distinctly(List<Rows> first, List<Rows> more) {
    List<Rows> all = new ArrayList<>(first);
    Set<String> names =
        first.stream().map(Rows::name).collect(Collectors.toCollection(HashSet::new));
    for (Rows rows : more) {
      String name = rows.name();
      for (int n = 2; !names.add(name); n++) {
        name = rows.name() + "_" + n;
      }
      all.add(rows.named(name));
    }
    return List.copyOf(all);
  }

  /** As a report by itself. It lists the runs that were dropped from any study that it shows. */
  public Document document(Message title) {
    Part dropped = DroppedRuns.part(studies);
    return within(new Document(title, List.of(), dropped.sections(), dropped.tables()));
  }

  /** Inside another report: the headlines before all, and the rest after that report's lead. */
  public Document within(Document report) {
    List<Block> banners =
        headlines.stream().<Block>map(text -> new Block.Banner(Tone.NEUTRAL, text)).toList();
    return new Document(
        report.title(),
        both(both(banners, report.lead()), lead),
        both(sections, report.sections()),
        distinctly(report.tables(), tables),
        report.appendix());
  }
}
